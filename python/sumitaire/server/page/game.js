// The player's own game. The engine checks every change before it is made.
//
//   rules     the game's description, from the engine
//   source    where the game starts
//   line      the moves made, then those that Redo would make
//   at        how many of them are made
//   unturned  with a real stock, `source` before its first card was named; otherwise null
//   unnamed   whether Undo has taken back the card that was named last, but not its move
//   guided    whether this is a guided first game
//   table     the table as it lies now

import { state, update } from "./model.js";
import { bare, namesTurn, withCards } from "./moves.js";
import { ask } from "./requests.js";

export async function tableAfter(source, moves, signal = undefined) {
  const { position, played } = await ask("play", { ...source, moves, view: true }, signal);
  return { source, moves: played, position };
}

/** Whether the card that was named last can be taken back by itself. */
const hasNamedCard = ({ at, line, source, unturned }) =>
  unturned !== null && (at > 0 ? namesTurn(line[at - 1]) : unturned.cards !== source.cards);

async function goTo(game, at, unnamed, signal = undefined) {
  const moves = game.line.slice(0, at);
  if (unnamed && at > 0) moves.push(bare(moves.pop()));
  const source = unnamed && at === 0 ? game.unturned : game.source;
  return { ...game, at, unnamed, table: await tableAfter(source, moves, signal) };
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

async function withoutFaceUp({ game, foundations, piles, redeals_left }, signal) {
  const request = { position: { game, foundations, piles, redeals_left } };
  return { game, cards: (await ask("play", request, signal)).position.notation };
}

/** Reads a game without opening it. `request` is one for the method `deal`. */
export async function load(
  { request, line = [], at = line.length, unnamed = false, guided = false },
  signal = undefined,
) {
  const view = request.cards === undefined;
  const { rules, deal, position } = await ask("deal", { ...request, view }, signal);
  const source = { game: rules.game, ...(view ? { deal } : { cards: position.notation }) };
  const real = !view && position.stock === null && position.stock_size > 0;
  const unturned = real ? await withoutFaceUp(position, signal) : null;
  const read = line.length > 0 ? await readable(source, line, signal) : { line, cut: null };
  const game = { rules, source, unturned, guided, line: read.line };
  game.at = Math.min(at, game.line.length);
  return { game: await goTo(game, game.at, unnamed && hasNamedCard(game), signal), cut: read.cut };
}

/** Replaces the game, unless `signal` is aborted first. Back returns to the one before. */
export async function start(wanted, signal = undefined) {
  const { game } = await load(wanted, signal);
  update({ game, look: null }, { dealt: true, newEntry: true });
}

/** The game with `table` as its latest. The moves ahead are kept if they follow from there. */
function continued(game, table) {
  const { source, moves } = table;
  const ahead = game.line.slice(0, moves.length);
  const unnamed = ahead.length > 0 && ahead.at(-1) !== moves.at(-1) && namesTurn(ahead.at(-1));
  if (unnamed) ahead.push(bare(ahead.pop()));
  const follows = source.cards === game.source.cards && `${ahead}` === `${moves}`;
  const rest = follows ? { unnamed } : { source, line: moves, unnamed: false };
  return { ...game, ...rest, at: moves.length, table };
}

export async function play(move, signal = undefined) {
  const { source, moves } = state.game.table;
  const table = await tableAfter(source, [...moves, move], signal);
  update({ game: continued(state.game, table), look: null });
}

/** Names the real card that was turned up. It joins the last move, or else the start. */
export async function turn(rank) {
  let { source, moves } = state.game.table;
  if (moves.length > 0) {
    moves = [...moves.slice(0, -1), withCards(moves.at(-1), [rank])];
  } else {
    source = { ...source, cards: (await ask("play", { ...source, turn: rank })).position.notation };
  }
  update({ game: continued(state.game, await tableAfter(source, moves)), look: null });
}

/** Makes the table that is being looked at the player's own. Back returns to the game before. */
export const playFromHere = () =>
  update({ game: continued(state.game, state.look.table), look: null }, { newEntry: true });

export const canUndo = (game) => game.at > 0 || (!game.unnamed && hasNamedCard(game));

export const canRedo = (game) => game.unnamed || game.at < game.line.length;

export async function undo() {
  const { game } = state;
  if (!canUndo(game)) return;
  const cardOnly = !game.unnamed && hasNamedCard(game);
  update({ game: await goTo(game, cardOnly ? game.at : game.at - 1, cardOnly) });
}

export async function redo() {
  const { game } = state;
  if (!canRedo(game)) return;
  const at = game.unnamed ? game.at : game.at + 1;
  update({ game: await goTo(game, at, !game.unnamed && hasNamedCard({ ...game, at })) });
}
