// Looking at other tables than the player's own. Nothing here changes the game.
//
//   kind   "review", "solution" or "practice", of which practice.js says more
//   line   the moves from the start: the player's, and after `from` the solver's
//   from   how far back one can step
//   at     how many of `line` are made on the table on show
//   under  the look that closing this one returns to, if any

import { tableAfter } from "./game.js";
import { practising, shown, state, update } from "./model.js";

export async function reviewOf(game, at = game.at) {
  const table = await tableAfter(game.source, game.line.slice(0, at));
  return { kind: "review", line: game.line, from: 0, at: table.moves.length, table, under: null };
}

export const openReview = async () => update({ look: await reviewOf(state.game) });

/** Shows the solver's `moves`, which start at the table on show. */
export function openSolution(moves) {
  const { look } = state;
  const table = shown();
  const at = table.moves.length;
  const line = [...table.moves, ...moves];
  const under = look?.kind === "solution" ? look.under : look;
  update({ look: { kind: "solution", line, from: at, at, table, under } });
}

export async function lookAt(at) {
  const { look } = state;
  if (look === null || at < look.from || at > look.line.length || at === look.at) return;
  const table = await tableAfter(look.table.source, look.line.slice(0, at));
  if (state.look === look) update({ look: { ...look, at, table } });
}

export const closeLook = () => update({ look: state.look?.under ?? null }, { dealt: practising() });

/** Whether the table on show is the one at which the player's own game stands. */
export function isOwnTable() {
  const [own, other] = [state.game.table, shown()];
  return (
    !practising() && own.source.cards === other.source.cards && `${own.moves}` === `${other.moves}`
  );
}
