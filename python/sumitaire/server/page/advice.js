// Hints and solutions. They can take a while, so play goes on and a late answer is dropped.

import { call } from "./api.js";
import { mark } from "./board.js";
import { percent, say, sentence } from "./coach.js";
import { hold } from "./hand.js";
import { here, inTurn, play, showPanel, showSolution, state } from "./session.js";
import { ends } from "./zones.js";

/** The server's answer about the present position, or null if the table changed meanwhile. */
async function ask(path, waiting) {
  const [position, request] = await inTurn(() => [state.position, here()]);
  say(waiting, { tone: "busy" });
  const answer = await call(path, request);
  return state.position === position ? answer : null;
}

export async function hint() {
  const advice = await ask("hint", "Thinking…");
  if (advice === null) return;
  const about = advice.error === 0 || [0, 1].includes(advice.win_chance) ? "" : "about ";
  const chance = percent(advice.win_chance).replace(/^(?=\d)/, about);
  const text = `${sentence(advice.reason)} Chance of winning: ${chance}.`;
  if (advice.move === null) return say(text);
  hold(null);
  mark("hinted", ends(advice.move));
  const { position } = state;
  const actions = {
    "Play it": () => inTurn(() => state.position === position && play(advice.move)),
  };
  say(text, { lead: sentence(advice.description), actions });
}

export async function solve() {
  const solution = await ask("solve", "Looking at every card…");
  if (solution === null) return;
  if (solution.verdict === "winnable") return showSolution(solution.moves);
  if (solution.verdict === "unknown") {
    return say("The solver found neither a win nor a proof that there is none.", {
      lead: "Undecided.",
    });
  }
  if (solution.reshuffle !== null) {
    return say(
      `A reshuffle is left, and gives a chance of ${percent(solution.reshuffle.win_chance)}.`,
      { lead: "These cards cannot be won as they lie.", actions: { Hint: hint } },
    );
  }
  say("No order of moves wins from here.", {
    lead: "Unwinnable.",
    tone: "bad",
    actions: state.at > 0 ? { "Where did it go wrong?": () => showPanel("review") } : {},
  });
}
