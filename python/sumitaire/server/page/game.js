// The player's own game. The engine checks every change before it is made.
//
//   id         what the record knows this game by
//   rules      the game's description, from the engine
//   source     where the game starts
//   line       the moves made, then those that Redo would make
//   at         how many of them are made
//   table      the table as it lies now
//   guided     whether this is a guided first game
//   day        the date, if this is a deal of the day
//   visiting   whether it came by a link and is only looked at, while the player has another
//   formerId   right after Restart, the `id` before it, which Redo brings back
//
// With real cards:
//
//   unturned   with a real stock, `source` before its first card was named; otherwise null
//   unnamed    whether Undo has taken back the card that was named last, but not its move
//   row        the ranks named so far of a row that is being dealt, or null
//   later      moves that were entered, but cannot follow `line` since a card was corrected

import { state, update } from "./model.js";
import { bare, ends, legal, named, namesTurn, naming, pack, unpack } from "./moves.js";
import { ask, wasStopped } from "./requests.js";
import { counted } from "./words.js";

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export async function tableAfter(source, moves, signal = undefined) {
  const { position, played } = await ask("play", { ...source, moves, view: true }, signal);
  return { source, moves: played, position };
}

/** Whether the card that was named last can be taken back by itself. */
const hasNamedCard = ({ at, line, source, unturned }) =>
  unturned !== null && (at > 0 ? namesTurn(line[at - 1]) : unturned.cards !== source.cards);

/** The real cards of a move, if it deals a row of them. */
const rowOf = (move) => (move?.startsWith("deal:") ? unpack(named(move)) : null);

export const rowSize = ({ piles, stock_size: size }) => Math.min(piles.length, size);

async function goTo(game, at, unnamed, signal = undefined) {
  const moves = game.line.slice(0, at);
  if (unnamed && at > 0) moves.push(bare(moves.pop()));
  const source = unnamed && at === 0 ? game.unturned : game.source;
  const table = await tableAfter(source, moves, signal);
  return { ...game, id: game.formerId ?? game.id, formerId: null, at, unnamed, table, row: null };
}

/** As much of `line` as can be played, and the refusal of the move after that. */
async function readable(source, line, signal) {
  try {
    return { line: (await tableAfter(source, line, signal)).moves, cut: null };
  } catch (error) {
    const move = error.place?.move;
    if (!(move >= 1 && move <= line.length)) throw error;
    const before = await readable(source, line.slice(0, move - 1), signal);
    return { line: before.line, cut: before.cut ?? error };
  }
}

/** The same for moves that need not be legal yet. */
async function readableLater(source, later, signal) {
  try {
    await ask("mend", { ...source, moves: later }, signal);
    return { later, cut: null };
  } catch (error) {
    if (wasStopped(error) || !error.place?.move) throw error;
    return { later: later.slice(0, error.place.move - 1), cut: error };
  }
}

async function withoutFaceUp({ game, foundations, piles, reserve, redeals_left }, signal) {
  const request = { position: { game, foundations, piles, reserve, redeals_left } };
  return { game, cards: (await ask("play", request, signal)).position.notation };
}

/** The fields of a game that its start decides. `request` is one for the method `deal`. */
async function origin(request, signal) {
  const view = request.cards === undefined;
  const { rules, deal, position } = await ask("deal", { ...request, view }, signal);
  const source = { game: rules.game, ...(view ? { deal } : { cards: position.notation }) };
  const real = !view && position.stock === null && position.stock_size > 0;
  return { rules, source, unturned: real ? await withoutFaceUp(position, signal) : null };
}

/** Reads a game without opening it. `wanted` is what `readAddress` gives, or part of that. */
export async function load(wanted, signal = undefined) {
  const { line = [], later = [], at = line.length, unnamed = false, row = null } = wanted;
  const { id, guided = false, day = null, visiting = false } = wanted;
  const first = await origin(wanted.request, signal);
  const read = line.length > 0 ? await readable(first.source, line, signal) : { line, cut: null };
  const rest = later.length > 0 ? await readableLater(first.source, later, signal) : { later };
  let game = { ...first, id: id ?? newId(), guided, day, visiting, line: read.line };
  Object.assign(game, { later: rest.later, at: Math.min(at, game.line.length) });
  game = await goTo(game, game.at, unnamed && hasNamedCard(game), signal);
  const { position } = game.table;
  if (row && game.unturned && legal(position, "deal")) {
    game.row = row.slice(0, rowSize(position) - 1);
  }
  return { game, cut: read.cut ?? rest.cut ?? null };
}

/** Replaces the game, unless `signal` is aborted first. Back returns to the one before. */
export async function start(wanted, signal = undefined) {
  const { game } = await load(wanted, signal);
  update({ game, look: null }, { dealt: true, newEntry: true });
}

/** Begins another attempt. The moves stay for Redo, and Back returns to the game as it was. */
export async function restart() {
  if (state.game.at === 0) return;
  const game = { ...(await goTo(state.game, 0, false)), id: newId(), formerId: state.game.id };
  update({ game, look: null }, { dealt: true, newEntry: true });
}

/** The game with `table` as its latest. The moves ahead are kept if they follow from there. */
function continued(game, table) {
  const { source, moves } = table;
  const ahead = game.line.slice(0, moves.length);
  const unnamed = ahead.length > 0 && ahead.at(-1) !== moves.at(-1) && namesTurn(ahead.at(-1));
  if (unnamed) ahead.push(bare(ahead.pop()));
  const follows = source.cards === game.source.cards && `${ahead}` === `${moves}`;
  const rest = follows ? { unnamed } : { source, line: moves, later: [], unnamed: false };
  const own = { formerId: null, visiting: false };
  return { ...game, ...rest, ...own, at: moves.length, table, row: null };
}

/** Shows a game in which the player has played. Back undoes a correction that cost moves. */
function commit(game, { dropped = [], look = null, newEntry = false } = {}) {
  const numbers = dropped.map((number) => `move ${number}`).join(", ");
  const note = dropped.length > 0 && {
    lead: `${counted(dropped.length, "move")} can no longer be made.`,
    text: `Left out: ${numbers}. The others are kept. The browser's Back undoes this correction.`,
  };
  const how = { newEntry: newEntry || dropped.length > 0, playedFrom: state.game.at };
  update({ game, look, note: note || null }, how);
}

/** A game's `line` and `later` from `moves`, and the numbers of those that are in neither. */
async function mended(source, moves, signal) {
  const { played, waiting, dropped } = await ask("mend", { ...source, moves }, signal);
  return [{ line: played, later: waiting }, dropped];
}

const ahead = (game) => [...game.line.slice(game.at), ...game.later];

/** Moves that bring cards to light stand in for each other if they are of one sort. */
const sortOf = (move) => ends(move)[0] ?? bare(move);

/** All that was entered, with `move` made in place of the next of its sort, or else before all. */
function rewritten(game, move) {
  const rest = ahead(game);
  const reveals = ["s", "deal", "redeal"].includes(sortOf(move));
  const index = reveals ? rest.findIndex((other) => sortOf(other) === sortOf(move)) : -1;
  const [replaced] = index >= 0 ? rest.splice(index, 1) : [];
  // The card that turned up next is the same, wherever this one went.
  const turned = game.unnamed ? game.line[game.at - 1] : replaced;
  return [...game.table.moves, naming(move, named(move) || named(turned)), ...rest];
}

/** Plays a move. `look`, given the game after it, says what is then on show. */
export async function play(move, { signal, look = () => null } = {}) {
  const { game } = state;
  const { source, moves } = game.table;
  const table = await tableAfter(source, [...moves, move], signal);
  const next = continued(game, table);
  const isReal = game.unturned !== null || named(move) !== "";
  const loses = next.line !== game.line && (game.unnamed || ahead(game).length > 0);
  if (!isReal || !loses) return commit(next, { look: look(next) });
  const [kept, dropped] = await mended(source, rewritten(game, table.moves.at(-1)), signal);
  const unnamed = kept.line[next.at - 1] !== table.moves.at(-1);
  const isCorrection = named(move) !== "";
  commit({ ...next, ...kept, unnamed }, { look: look(next), dropped: isCorrection ? dropped : [] });
}

/** Names the real card that was turned up. It joins the last move, or else the start. */
export async function turn(rank) {
  const { game } = state;
  let { source, moves } = game.table;
  if (moves.length > 0) {
    moves = [...moves.slice(0, -1), naming(moves.at(-1), pack([rank]))];
  } else {
    source = { ...source, cards: (await ask("play", { ...source, turn: rank })).position.notation };
  }
  const next = continued(game, await tableAfter(source, moves));
  if (ahead(game).length === 0) return commit(next);
  const [kept, dropped] = await mended(source, [...moves, ...ahead(game)]);
  commit({ ...next, ...kept }, { dropped });
}

/** Starts from other `cards`, and keeps what it can of `moves`. */
export async function correct(cards, moves, signal) {
  const { game } = state;
  const first = await origin({ game: game.rules.game, cards }, signal);
  const [kept, dropped] = await mended(first.source, moves, signal);
  const before = game.at - dropped.filter((number) => number <= game.at).length;
  const at = canRedo(game) ? Math.min(before, kept.line.length) : kept.line.length;
  const next = await goTo({ ...game, ...first, ...kept, visiting: false }, at, false, signal);
  commit({ ...next, row: at === before ? game.row : null }, { dropped, newEntry: true });
}

export const setRow = (row) => update({ game: { ...state.game, row }, look: null });

export const forgetLater = () => update({ game: { ...state.game, later: [] } }, { newEntry: true });

/** Makes the table that is being looked at the player's own. Back returns to the game before. */
export const playFromHere = () =>
  commit(continued(state.game, state.look.table), { newEntry: true });

/** Puts `moves` where Redo makes them. */
export const lineUp = (moves) =>
  update({ game: { ...state.game, line: [...state.game.table.moves, ...moves], later: [] } });

export const canUndo = (game) =>
  game.at > 0 || game.row !== null || (!game.unnamed && hasNamedCard(game));

export const canRedo = (game) => game.unnamed || game.at < game.line.length;

/** Takes back one thing: a real card that was named, or else a move. */
export async function undo() {
  const { game } = state;
  if (!canUndo(game)) return;
  if (game.row !== null) return setRow(game.row.length > 0 ? game.row.slice(0, -1) : null);
  const cardOnly = !game.unnamed && hasNamedCard(game);
  const row = rowOf(game.line[game.at - 1])?.slice(0, -1) ?? null;
  update({ game: { ...(await goTo(game, cardOnly ? game.at : game.at - 1, cardOnly)), row } });
}

export async function redo() {
  const { game } = state;
  if (!canRedo(game)) return;
  const whole = game.row && rowOf(game.line[game.at]);
  if (whole) {
    const row = [...game.row, whole[game.row.length]];
    return row.length < whole.length ? setRow(row) : play(naming("deal", pack(row)));
  }
  const at = game.unnamed ? game.at : game.at + 1;
  update({ game: await goTo(game, at, !game.unnamed && hasNamedCard({ ...game, at })) });
}

export const redoAll = async () =>
  update({ game: await goTo(state.game, state.game.line.length, false) });
