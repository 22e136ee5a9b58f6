// The game being played. Every change is checked by the server before it becomes the state.

import { writeAddress } from "./address.js";
import { call } from "./api.js";

export const state = {
  /** {game, deal} or {game, cards}: where the game starts. */
  source: null,
  /** The game's description, from /v1/deal. */
  rules: null,
  /** The moves made, then those that Redo or the solution would make. */
  line: [],
  /** How many of `line` have been made. */
  at: 0,
  /** The table after them, without the stock's order. */
  position: null,
  /** Whether a chain game shows the cards to come. */
  help: true,
  /** "solution", "review" or null. */
  panel: null,
};

const listeners = [];

/** Calls `listener({dealt, moved})` after every change. */
export const onChange = (listener) => listeners.push(listener);

function commit(changes, { dealt = false, newEntry = false } = {}) {
  Object.assign(state, changes);
  writeAddress(state, { newEntry });
  for (const listener of listeners) listener({ dealt, moved: "position" in changes });
}

let queue = Promise.resolve();
let waiting = 0;

/** Runs `task` after those before it, so that quick fingers never act on a stale table. */
export function inTurn(task) {
  waiting += 1;
  document.body.dataset.busy = "true";
  const result = queue.then(task).finally(() => {
    waiting -= 1;
    document.body.dataset.busy = String(waiting > 0);
  });
  queue = result.catch(() => {});
  return result;
}

/** The request that stands for the present position. */
export const here = () => ({ ...state.source, moves: state.line.slice(0, state.at) });

/** Whether the sequences, and with them the legal moves, are on show. */
export const helping = () => state.help || state.rules.operation === null;

const replay = (source, moves) => call("play", { ...source, moves, view: true });

/** Starts or resumes a game. `source` is a request for /v1/deal. */
export async function open(
  { source, line = [], at = 0, help = state.help, panel = null },
  newEntry,
) {
  const dealt = await call("deal", { ...source, view: source.cards === undefined });
  const start = dealt.deal === null ? { cards: dealt.position.notation } : { deal: dealt.deal };
  const settled = { game: dealt.rules.game, ...start };
  const { position } = await replay(settled, line.slice(0, at));
  commit(
    { source: settled, rules: dealt.rules, line, at, position, help, panel },
    { dealt: true, newEntry },
  );
}

/** Makes a move. The moves ahead are kept if it is the first of them. */
export async function play(move) {
  const { position, played } = await replay(state.source, [...here().moves, move]);
  const ahead = state.line[state.at] === played.at(-1) ? {} : { line: played, panel: null };
  commit({ ...ahead, at: played.length, position });
}

/** Names the card that was turned up. That is no move, so the game starts afresh from there. */
export async function turn(rank) {
  const { position } = await call("play", { ...here(), turn: rank });
  const source = { game: state.source.game, cards: position.notation };
  commit({ source, line: [], at: 0, position, panel: null }, { newEntry: true });
}

/** Goes back or forward to the table after `at` moves. */
export async function goTo(at) {
  if (at < 0 || at > state.line.length || at === state.at) return;
  const { position } = await replay(state.source, state.line.slice(0, at));
  commit({ at, position });
}

export const showSolution = (moves) =>
  commit({ line: [...here().moves, ...moves], panel: "solution" });

/** Leaving the solution forgets its remaining moves, which were never the player's. */
export const showPanel = (panel) =>
  commit({ panel, line: state.panel === "solution" ? here().moves : state.line });

export const setHelp = (help) => commit({ help });
