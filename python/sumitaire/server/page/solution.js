// Stepping through a solution, by hand or by itself. Its moves are the session's moves ahead.

import { mark } from "./board.js";
import { say, sentence } from "./coach.js";
import { goTo, inTurn, showPanel, state } from "./session.js";
import { ends } from "./zones.js";

const PACE = 550; // milliseconds a move

let running = false;

const step = (by) => inTurn(() => goTo(state.at + by));

async function run() {
  const mine = Symbol();
  running = mine;
  showStep();
  try {
    while (running === mine && state.panel === "solution" && state.at < state.line.length) {
      await step(1);
      await new Promise((resume) => setTimeout(resume, PACE));
    }
  } finally {
    if (running === mine) running = false;
  }
}

function pause() {
  running = false;
  showStep();
}

/** Points out the next move, and says whether there was one. */
export function showStep() {
  const next = state.position.moves.find(({ move }) => move === state.line[state.at]);
  if (next === undefined) return false;
  mark("hinted", ends(next.move));
  const controls = running ? { Pause: pause } : { Next: () => step(1), "Play all": run };
  say(sentence(next.description), {
    lead: `Move ${state.at + 1} of ${state.line.length}.`,
    actions: { ...controls, Close: () => showPanel(null) },
  });
  return true;
}
