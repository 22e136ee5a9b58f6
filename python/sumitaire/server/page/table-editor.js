// The dialog in which real cards are entered or corrected, by tapping or typing.

import { say } from "./coach.js";
import { byId, html } from "./dom.js";
import * as drafts from "./draft.js";
import { onSecondPress, onSubmit } from "./forms.js";
import { correct, start } from "./game.js";
import { recallData, rememberData } from "./memory.js";
import { state } from "./model.js";
import { deckOf, drawPad, RANK_KEYS, rankOfKey } from "./rank-pad.js";
import { ask, inTurn } from "./requests.js";
import { counted, redealsLeft, titleOf } from "./words.js";
import { hasReserve } from "./zones.js";

const dialog = byId("table-editor");

/** See draft.js. */
let draft = null;
/** The last key, and the cursor at which it was typed. */
let typed = null;

const nameOf = (rank) => draft.rules.rank_names[rank];
const isCorrection = () => draft.moves !== null;

/** A new table is stored until it is started, with whether its dialog is open. */
function store() {
  if (isCorrection()) return;
  rememberData("table", drafts.isEmpty(draft) ? null : { draft, open: dialog.open });
}

/** Changes the draft, and shows the result. */
const editing = (change) => (value) => {
  typed = null;
  change(value);
  draw();
  store();
  byId("places").querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
};

function placeButton(place, index) {
  const { cursor } = draft;
  const extra = drafts.surplus(draft).filter((rank) => drafts.cardsOf(draft, place).includes(rank));
  const mini = (rank, card) => {
    const chosen = cursor?.place === index && cursor.card === card;
    const marks = { "data-chosen": chosen, "data-doubted": extra.includes(rank) };
    return html("span", { class: "mini", "data-card": card, ...marks }, nameOf(rank));
  };
  const choose = ({ target: { dataset } }) =>
    drafts.select(draft, index, dataset.card === undefined ? null : Number(dataset.card));
  const attributes = {
    "aria-current": String(cursor?.place === index),
    "aria-label": `${place.name}: ${place.cards.map(nameOf).join(" ") || "empty"}`,
    "data-doubted": extra.length > 0,
  };
  return html(
    "button",
    { type: "button", class: `place ${place.kind}`, click: editing(choose), ...attributes },
    html("b", {}, place.name),
    ...place.cards.map(mini),
  );
}

/** A foundation's sequence. A tap builds it up to that card, or takes that card off again. */
function sequenceButtons(place) {
  const extra = drafts.surplus(draft);
  const chip = (rank, index) => {
    function click() {
      place.height = Math.max(place.least, place.height === index + 1 ? index : index + 1);
      draw();
      store();
    }
    const built = index < place.height;
    const marks = { "aria-pressed": String(built), "data-doubted": built && extra.includes(rank) };
    return html("button", { type: "button", click, ...marks }, nameOf(rank));
  };
  const attributes = { class: "built", role: "group", "aria-label": place.name };
  const chips = drafts
    .sequenceOf(draft, place)
    .slice(0, draft.underWay ? undefined : 1)
    .map(chip);
  return html("div", attributes, html("b", {}, place.name), ...chips);
}

function draw() {
  const { rules, sample, underWay, places } = draft;
  const focused = [...dialog.querySelectorAll("button")].indexOf(document.activeElement);
  const open = [...places.entries()].filter(([, place]) => place.room > 0);
  byId("places").replaceChildren(...open.map(([index, place]) => placeButton(place, index)));
  const built = underWay || drafts.meetsStarts(rules) ? drafts.placesOf(draft, "foundation") : [];
  byId("built").classList.toggle("starts", !underWay);
  byId("built").replaceChildren(...built.map(sequenceButtons));
  const [deck, left] = [deckOf(sample), drafts.unplaced(draft)];
  const replaces = places[draft.cursor?.place]?.cards[draft.cursor.card] !== undefined;
  const pick = editing((rank) => drafts.put(draft, rank));
  const usable = draft.cursor === null ? [] : replaces ? deck : left;
  drawPad(byId("editor-ranks"), { rules, deck, left: usable, pick });
  const count = `${counted(left.length, "card")} ${rules.has_stock ? "face down" : "to go"}.`;
  byId("unplaced").textContent = draft.cursor === null ? "Tap any card." : count;
  dialog.querySelector(".problem").textContent = drafts.miscount(draft);
  dialog.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

function drawRedeals() {
  const { rules, sample, underWay } = draft;
  const option = (_, left) =>
    html("option", { value: left, selected: left === draft.redeals }, redealsLeft(rules, left));
  byId("redeals-left").hidden = !underWay || sample.redeals_left === 0;
  byId("redeals-left").replaceChildren(...Array.from({ length: sample.redeals_left + 1 }, option));
}

function show(wanted) {
  [draft, typed] = [wanted, null];
  const { pile_word: pile, foundation_word: foundation, name } = draft.rules;
  const piles =
    drafts.placesOf(draft, "pile").some(({ room }) => room > 0) || !hasReserve(draft.rules);
  const stacks = [piles && `each ${pile}`, hasReserve(draft.rules) && "the reserve"].filter(
    Boolean,
  );
  const [title, help, submit] = isCorrection()
    ? ["Correct a card", "Tap the wrong card, and then its right rank.", "Correct"]
    : [
        `Your ${titleOf(name)} table`,
        `Tap or type the cards of ${stacks.join(" and ")}, from the buried one to the top one.`,
        "Start",
      ];
  byId("table-editor-title").textContent = title;
  const starts = drafts.meetsStarts(draft.rules)
    ? `Tap each ${foundation} that was started while you dealt the reserve.`
    : "";
  byId("built-help").textContent = draft.underWay
    ? `Tap the last card of each ${foundation}.`
    : starts;
  byId("places-help").textContent = help;
  byId("editor-clear").hidden = isCorrection();
  dialog.querySelector('[type="submit"]').textContent = submit;
  drawRedeals();
  draw();
  dialog.showModal();
  store();
}

/** Opens the dialog for the game of which `rules` and `position` are any deal. */
export function askForTable({ rules, position: sample }, underWay) {
  const kept = recallData("table")?.draft ?? (draft && !isCorrection() ? draft : null);
  const fits = kept?.rules.game === rules.game && kept.underWay === underWay;
  show(fits ? kept : drafts.emptyDraft(rules, sample, underWay));
}

/** Opens the dialog again if the page was left with a table half entered. */
export function resumeTable() {
  const kept = recallData("table");
  if (kept?.open && !document.querySelector("dialog[open]")) show(kept.draft);
}

export async function askForCorrection() {
  const { rules, source, line, later } = state.game;
  const [sample, first] = await Promise.all([
    ask("deal", { game: rules.game, deal: "1", view: true }),
    ask("play", source),
  ]);
  const filled = drafts.filledDraft(rules, sample.position, first.position, [...line, ...later]);
  if (filled.places.some(({ room }) => room > 0)) show(filled);
  else say({ text: "No card is entered yet." });
}

function type(key, before) {
  const rank = rankOfKey(key, draft.rules);
  if (rank === null) return;
  if (key === "0" && rank === 10 && before?.key === "1") draft.cursor = before.cursor;
  typed = { key, cursor: draft.cursor };
  drafts.put(draft, rank);
}

/** A slash ends a place, unless its last card has done so already. */
function endPlace(before) {
  if (before === null || before.cursor?.place === draft.cursor?.place) drafts.step(draft, 1);
}

function sideways(by) {
  if (draft.cursor === null) drafts.step(draft, by);
  else drafts.select(draft, draft.cursor.place, draft.cursor.card + by);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const [key, before] = [event.key.toUpperCase(), typed];
  const keys = {
    BACKSPACE: () => drafts.erase(draft),
    "/": () => endPlace(before),
    ARROWDOWN: () => drafts.step(draft, 1),
    ARROWUP: () => drafts.step(draft, -1),
    ARROWRIGHT: () => sideways(1),
    ARROWLEFT: () => sideways(-1),
  };
  const action = RANK_KEYS.test(key) ? () => type(key, before) : keys[key];
  if (action === undefined) return;
  event.preventDefault();
  editing(action)();
}

async function submit(_, signal) {
  const fault = drafts.miscount(draft) || drafts.gap(draft);
  if (fault) throw new Error(fault);
  const { position } = await ask("play", { position: drafts.positionOf(draft) }, signal);
  const request = { game: draft.rules.game, cards: position.notation };
  if (isCorrection()) await inTurn(() => correct(request.cards, drafts.movesOf(draft), signal));
  else {
    await inTurn(() => start({ request }, signal));
    rememberData("table", null);
  }
  draft = null;
}

function closed() {
  if (draft === null || dialog.open) return;
  store();
  if (isCorrection() || drafts.isEmpty(draft)) return;
  const kept = draft;
  const actions = { "Go on entering": () => show(kept) };
  say({ text: "The cards that you entered are kept.", actions });
}

export function listenToTableEditor() {
  function clear() {
    draft = drafts.emptyDraft(draft.rules, draft.sample, draft.underWay);
    drawRedeals();
  }
  function setRedeals({ target }) {
    draft.redeals = Number(target.value);
    drafts.arrange(draft);
  }
  const [erase, next] = [() => drafts.erase(draft), () => drafts.step(draft, 1)];
  byId("editor-erase").addEventListener("click", editing(erase));
  byId("editor-next").addEventListener("click", editing(next));
  onSecondPress(byId("editor-clear"), editing(clear));
  byId("redeals-left").addEventListener("change", editing(setRedeals));
  document.addEventListener("keydown", (event) => dialog.open && onKey(event));
  dialog.addEventListener("close", closed);
  onSubmit(dialog, submit);
}
