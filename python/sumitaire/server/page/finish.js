// Finishing a game by itself, once the engine finds the rest of it plain.

import { say } from "./coach.js";
import { prefersCalm } from "./dom.js";
import { lineUp, redo, redoAll } from "./game.js";
import { helping, here, state } from "./model.js";
import { onThisTable } from "./moving.js";
import { ask } from "./requests.js";

const PACE = 110; // milliseconds a move
const PLAIN = "The rest is plain.";

async function finish(moves) {
  lineUp(moves);
  if (prefersCalm()) return redoAll();
  for (const _ of moves) {
    say({ text: PLAIN, tone: "quiet" });
    await new Promise((resume) => setTimeout(resume, PACE));
    await redo();
  }
}

/** With the answers off, the last sums are the child's to do, like all others. */
export async function finishIfPlain() {
  const { source, table } = state.game;
  if (table.position.stock_size > 0 || table.position.is_won || !helping()) return;
  const { moves } = await ask("finish", here());
  if (moves === null || state.game.table !== table) return;
  // Real cards do not move by themselves, so their player chooses.
  if (source.cards === undefined) await finish(moves);
  else say({ text: PLAIN, actions: { "Finish it": () => onThisTable(() => finish(moves)) } });
}
