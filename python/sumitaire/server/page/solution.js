// The bar with which a solution is stepped through, by hand or by itself. It has its own place on
// the page, so its buttons never move, and no message takes them away.

import { attempt } from "./coach.js";
import { byId } from "./dom.js";
import { playFromHere } from "./game.js";
import { closeLook, isOwnTable, lookAt } from "./looks.js";
import { state } from "./model.js";
import { onThisTable } from "./moving.js";
import { inTurn } from "./requests.js";
import { counted } from "./words.js";
import { describe } from "./zones.js";

const PACE = 550; // milliseconds a move

/** The line that is playing by itself, in a box of its own for each run. */
let running = null;

const isRunning = () => running !== null && running.line === state.look?.line;
const atEnd = () => state.look.at === state.look.line.length;

export function pause() {
  running = null;
  drawSolution();
}

/** Goes a move forward or back in whatever is being looked at. */
export function stepBy(moves) {
  pause();
  return inTurn(() => state.look !== null && lookAt(state.look.at + moves));
}

async function run() {
  const mine = { line: state.look.line };
  running = mine;
  drawSolution();
  const goesOn = () => running === mine && isRunning() && !atEnd();
  try {
    while (goesOn()) {
      await inTurn(() => goesOn() && lookAt(state.look.at + 1));
      if (goesOn()) await new Promise((resume) => setTimeout(resume, PACE));
    }
  } finally {
    if (running === mine) pause();
  }
}

export function drawSolution() {
  const { look } = state;
  byId("solution").hidden = look?.kind !== "solution";
  if (byId("solution").hidden) return;
  byId("play-all").textContent = isRunning() ? "Pause" : "Play all";
  // A disabled button would lose the focus.
  byId("back").ariaDisabled = String(look.at === look.from);
  byId("next").ariaDisabled = String(atEnd());
  byId("play-all").ariaDisabled = String(atEnd());
}

export function solutionSpeech() {
  const { line, from, at } = state.look;
  const length = line.length - from;
  if (atEnd()) {
    const text = `The solver wins in ${counted(length, "move")}. Your own game stands where you last moved.`;
    return { lead: "Solved.", text };
  }
  return {
    lead: `Solution, move ${at - from + 1} of ${length}.`,
    text: describe(line[at]),
    move: line[at],
    actions: isOwnTable() ? {} : { "Play from here": () => onThisTable(playFromHere) },
  };
}

export function listenToSolution() {
  const actions = {
    back: () => stepBy(-1),
    next: () => stepBy(1),
    "play-all": () => (isRunning() ? pause() : run()),
    "close-solution": () => {
      const { line } = state.look;
      pause();
      return inTurn(() => state.look?.line === line && closeLook());
    },
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => attempt(action));
  }
}
