// The dialog in which a table of real cards is entered by tapping. It only counts the cards that
// are left to place: whether they can lie so is for the engine to say.

import { byId, html } from "./dom.js";
import { onSubmit } from "./forms.js";
import { start } from "./game.js";
import { deckOf, drawPad, RANK_KEYS, rankReader, without } from "./rank-pad.js";
import { ask, inTurn } from "./requests.js";
import { capital, counted, redealWord, titleOf } from "./words.js";

const dialog = byId("table-editor");
const readRank = rankReader();

/**
 * What has been entered, which is kept when the dialog is cancelled. `sample` is any deal of the
 * game. A row is {kind, name, cards, room}, and a foundation's also has its `height`.
 */
let draft = null;

const rowsOf = (kind) => draft.rows.filter((row) => row.kind === kind);
const nameOf = (rank) => draft.rules.rank_names[rank];
const isReshuffled = () => !draft.rules.has_stock && draft.redeals < draft.sample.redeals_left;

/** A foundation's ranks. Where the deal decides its first card, they start from the one entered. */
function sequenceOf({ sequence, cards }) {
  if (!draft.rules.starts_dealt) return sequence;
  if (cards.length === 0) return [];
  const first = sequence.indexOf(cards[0]);
  return [...sequence.slice(first), ...sequence.slice(0, first)];
}

const cardsOf = (row) =>
  row.kind === "foundation" ? sequenceOf(row).slice(0, row.height) : row.cards;

const unplaced = () => without(deckOf(draft.sample), draft.rows.flatMap(cardsOf));

function pileRows() {
  const { rules, sample, underWay } = draft;
  const size = rules.options.redeal_fan;
  let rooms = sample.piles.map((cards) => (rules.has_stock && underWay ? Infinity : cards.length));
  if (isReshuffled()) rooms = Array(Math.ceil(deckOf(sample).length / size)).fill(size);
  const entered = rowsOf("pile");
  return rooms.map((room, index) => ({
    kind: "pile",
    name: `${capital(rules.pile_word)} ${index + 1}`,
    cards: entered[index]?.cards ?? [],
    room,
  }));
}

function arrange() {
  const stock = draft.sample.face_up === null ? [] : [{ name: "Face up", cards: [], room: 1 }];
  const faceUp = stock.map((row) => rowsOf("stock")[0] ?? { ...row, kind: "stock" });
  draft.rows = [...rowsOf("foundation"), ...pileRows(), ...faceUp];
  draft.current = draft.rows.find((row) => row.cards.length < row.room) ?? draft.rows.at(-1);
}

function step(by) {
  const rows = draft.rows.filter((row) => row.room > 0);
  draft.current = rows[rows.indexOf(draft.current) + by] ?? draft.current;
}

function add(rank) {
  if (draft.current.cards.length >= draft.current.room || !unplaced().includes(rank)) return;
  draft.current.cards.push(rank);
  draft.last = draft.current;
  if (draft.current.cards.length >= draft.current.room) step(1);
}

function erase() {
  if (draft.current.cards.length === 0) step(-1);
  draft.current.cards.pop();
}

/** Changes the draft, and shows the result. */
const editing = (change) => (value) => {
  change(value);
  draw();
  byId("places").querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
};

function rowButton(row) {
  const cards = row.cards.map((rank) => html("span", { class: "mini" }, nameOf(rank)));
  const choose = editing(() => Object.assign(draft, { current: row }));
  const label = `${row.name}: ${row.cards.map(nameOf).join(" ") || "empty"}`;
  const attributes = { "aria-current": String(row === draft.current), "aria-label": label };
  return html(
    "button",
    { type: "button", class: `place ${row.kind}`, click: choose, ...attributes },
    html("b", {}, row.name),
    ...cards,
  );
}

/** A foundation's sequence. A tap builds it up to that card, or takes that card off again. */
function sequenceButtons(row) {
  const chip = (rank, index) => {
    function build() {
      row.height = Math.max(row.least, row.height === index + 1 ? index : index + 1);
      draw();
    }
    const pressed = String(index < row.height);
    return html("button", { type: "button", "aria-pressed": pressed, click: build }, nameOf(rank));
  };
  const attributes = { class: "built", role: "group", "aria-label": row.name };
  return html("div", attributes, html("b", {}, row.name), ...sequenceOf(row).map(chip));
}

function draw() {
  const { rules, sample, underWay } = draft;
  const focused = [...dialog.querySelectorAll("button")].indexOf(document.activeElement);
  byId("places").replaceChildren(...draft.rows.filter((row) => row.room > 0).map(rowButton));
  byId("built").replaceChildren(...(underWay ? rowsOf("foundation").map(sequenceButtons) : []));
  const left = unplaced();
  const full = draft.current.cards.length >= draft.current.room;
  const pad = { rules, deck: deckOf(sample), left: full ? [] : left, pick: editing(add) };
  drawPad(byId("editor-ranks"), pad);
  byId("unplaced").textContent =
    `${counted(left.length, "card")} ${rules.has_stock ? "face down" : "to go"}.`;
  dialog.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

function drawRedeals() {
  const { rules, sample, underWay } = draft;
  const option = (_, left) =>
    html(
      "option",
      { value: left, selected: left === draft.redeals },
      `${left === 0 ? `no ${redealWord(rules)}` : counted(left, redealWord(rules))} left`,
    );
  byId("redeals-left").hidden = !underWay || sample.redeals_left === 0;
  byId("redeals-left").replaceChildren(...Array.from({ length: sample.redeals_left + 1 }, option));
}

/** Opens the dialog for the game of which `rules` and `position` are any deal. */
export function askForTable({ rules, position: sample }, underWay) {
  if (draft?.rules.game !== rules.game || draft.underWay !== underWay) {
    const rows = sample.foundations.map(({ sequence, cards }, index) => ({
      kind: "foundation",
      name: capital(sample.foundations[index].name),
      cards: [],
      room: rules.starts_dealt ? 1 : 0,
      sequence,
      least: cards.length,
      height: cards.length,
    }));
    draft = { rules, sample, underWay, rows, redeals: sample.redeals_left };
    arrange();
  }
  const { pile_word: pile, foundation_word: foundation } = rules;
  byId("table-editor-title").textContent = `Your ${titleOf(rules.name)} table`;
  byId("built-help").textContent = underWay ? `Tap the last card of each ${foundation}.` : "";
  byId("places-help").textContent =
    `Tap or type the cards of each ${pile}, from the buried one to the top one.`;
  drawRedeals();
  draw();
  dialog.showModal();
}

function table() {
  const piles = rowsOf("pile").map(cardsOf);
  // A reshuffle deals only as many fans as it has cards for.
  while (isReshuffled() && piles.length > 1 && piles.at(-1).length === 0) piles.pop();
  return {
    game: draft.rules.game,
    foundations: rowsOf("foundation").map((row) => ({ cards: cardsOf(row) })),
    piles,
    face_up: rowsOf("stock")[0]?.cards[0] ?? null,
    redeals_left: draft.redeals,
  };
}

function type(key) {
  const read = readRank(key, draft.rules);
  if (read === null) return;
  if (read.replaces && draft.last?.cards.at(-1) === 1 && draft.tookOne) {
    draft.current = draft.last;
    draft.current.cards.pop();
  }
  draft.tookOne = read.rank === 1 && unplaced().includes(1);
  add(read.rank);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const key = event.key.toUpperCase();
  const keys = { BACKSPACE: erase, "/": () => step(1), ARROWDOWN: () => step(1) };
  const action = RANK_KEYS.test(key) ? type : { ...keys, ARROWUP: () => step(-1) }[key];
  if (action === undefined) return;
  event.preventDefault();
  editing(action)(key);
}

export function listenToTableEditor() {
  document.addEventListener("keydown", (event) => dialog.open && onKey(event));
  byId("editor-erase").addEventListener("click", editing(erase));
  byId("editor-next").addEventListener(
    "click",
    editing(() => step(1)),
  );
  byId("redeals-left").addEventListener("change", (event) => {
    draft.redeals = Number(event.target.value);
    arrange();
    draw();
  });
  onSubmit(dialog, async (_, signal) => {
    const { position } = await ask("play", { position: table() }, signal);
    const request = { game: draft.rules.game, cards: position.notation };
    await inTurn(() => start({ request }, signal));
    draft = null;
  });
}
