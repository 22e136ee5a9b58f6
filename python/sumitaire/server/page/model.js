// The page's one model. Everything on screen is drawn from `state`, in three layers:
//
//   game  the player's own. Only game.js changes it, and only when the player plays.
//   look  a review, a solution or an error to practise, laid over the game. Closing it uncovers
//         the game as it was.
//   note  a hint, a verdict or a refusal, about the table on show. It goes with that table.
//
// A game and a look each have a `table`: {source, moves, position}, where `source` is
// {game, deal} or {game, cards}, and `position` is what the engine says after those moves.

export const state = {
  /** See game.js. */
  game: null,
  /** See looks.js. */
  look: null,
  /** A speech, as coach.js describes it. */
  note: null,
  /** Whether a game with sums shows the cards to come. */
  help: true,
  /** Whether the waste cards show what they can still serve. */
  plan: false,
};

const listeners = [];
let showing = new AbortController();

/** The table on show. */
export const shown = () => (state.look ?? state.game)?.table;

/** The rules of the table on show. */
export const shownRules = () => state.look?.rules ?? state.game.rules;

/** The request that stands for the table on show. */
export const here = () => ({ ...shown().source, moves: shown().moves });

/** A signal that is aborted once another table is on show. */
export const whileShown = () => showing.signal;

export const practising = () => state.look?.kind === "practice";

/** Whether the cards are numbers, each the answer to a sum: in a chain, and in times tables. */
export const hasSums = (rules) => Boolean(rules.operation ?? rules.times_tables);

/** Whether the sequences, and with them the legal moves, are on show. */
export const helping = () => state.help || !hasSums(shownRules());

/** A plan says what each waste card is kept for, so it needs piles that the player builds. */
export const hasPlan = (rules) =>
  rules.has_stock &&
  !hasSums(rules) &&
  rules.options.play !== "rows" &&
  !(rules.options.redeals > 0);

/** Whether the plan is on show. */
export const planning = () => state.plan && hasPlan(shownRules());

/** Calls `listener({moved, dealt, newEntry, playedFrom})` after every change. */
export const onChange = (listener) => listeners.push(listener);

/**
 * `dealt` marks another game, and `newEntry` a change that the browser's Back should undo. When
 * the player plays, `playedFrom` is how many moves were made before.
 */
export function update(changes, { dealt = false, newEntry = false, playedFrom = null } = {}) {
  const moved = "game" in changes || "look" in changes;
  if (moved) {
    showing.abort();
    showing = new AbortController();
  }
  Object.assign(state, moved ? { note: null } : {}, changes);
  for (const listener of listeners) listener({ moved, dealt, newEntry, playedFrom });
}
