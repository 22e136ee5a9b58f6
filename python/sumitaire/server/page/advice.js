// Hints, plans and solutions. They can take a while, so play goes on and a late answer is dropped.

import { cardAt } from "./board.js";
import { say } from "./coach.js";

import { byId, html } from "./dom.js";
import { hold } from "./hand.js";
import { guidance } from "./lessons.js";
import { isOwnTable, openReview, openSolution } from "./looks.js";
import { here, planning, practising, shown, state, update, whileShown } from "./model.js";
import { ends } from "./moves.js";
import { onThisTable, playHere } from "./moving.js";
import { showAnswer } from "./practice.js";
import { rowFirst } from "./real-cards.js";
import { noteHelp } from "./record.js";
import { ask, inTurn } from "./requests.js";
import { elsewhere, percent, sentence } from "./words.js";
import { cardsAbout, describe } from "./zones.js";

/** The kinds of reason which say that no win is left. */
const LOSSES = ["blocked", "no_room", "lost"];

/** The engine's answer about the table on show. It throws if another table is shown meanwhile. */
async function consult(method, waiting) {
  const [request, signal] = await inTurn(() => [here(), whileShown()]);
  const note = { text: waiting, tone: "busy" };
  hold(null);
  noteHelp(state.game);
  say(note);
  try {
    return await ask(method, request, signal);
  } finally {
    if (state.note === note) say(null);
  }
}

/** The part of a speech that offers to play a move, besides its `others` actions. */
function playing(move, label, others) {
  const name = isOwnTable() ? label : "Play from here";
  const actions = { [name]: () => onThisTable(() => playHere(move)), ...others };
  return { move, actions, keyed: name };
}

function reviewing() {
  const offered = state.look === null && state.game.at > 0;
  return offered ? { "Where did it go wrong?": () => onThisTable(openReview) } : {};
}

function chanceOf({ win_chance: chance, error }) {
  const exact = error === 0 || chance === 0 || chance === 1;
  return percent(chance).replace(/^(?=\d)/, exact ? "" : "about ");
}

/** Takes the player's moves as questions, and answers each with why it was not the hint. */
function whyNot(advice) {
  const Done = () => say(hintSpeech(advice));
  const asking = { from: ends(advice.move)[0], onMove };
  function onMove(move) {
    const other = advice.alternatives.find((each) => each.move === move);
    const [its, best] = [other ?? advice, advice].map((each) => percent(each.win_chance));
    const chances = its === best ? `${its} either way` : `${its}, and ${best} with the hint`;
    say({
      ...asking,
      lead: other ? describe(move).replace(/\.$/, "?") : "That is the hinted move.",
      text: other ? `${other.reason} Chance: ${chances}.` : advice.reason,
      about: cardsAbout((other ?? advice).reasons),
      ...playing(move, other ? "Play it anyway" : "Play it", { Done }),
    });
  }
  const text = "Make the move that you had in mind. It will be explained, not played.";
  say({ ...asking, lead: "Why not here?", text, actions: { Done } });
}

function hintSpeech(advice) {
  const about = cardsAbout(advice.reasons);
  const reason = sentence(advice.reason);
  if (advice.win_chance === 0 && LOSSES.includes(advice.reasons[0]?.kind)) {
    const text = sentence(advice.reasons[0].text) + elsewhere(advice);
    return { lead: "This game is lost.", text, about, tone: "bad", actions: reviewing() };
  }
  const text = `${reason} Chance of winning: ${chanceOf(advice)}.`;
  if (advice.move === null) return { text, about };
  const others = advice.alternatives.length > 0 ? { "Why not here?": () => whyNot(advice) } : {};
  const offer = playing(advice.move, "Play it", others);
  const speech = { lead: describe(advice.move), text, about, ...offer };
  if (advice.win_chance > 0) return speech;
  // No loss is proved, but no trial of the hidden cards was won either.
  return { ...speech, lead: "No win is in sight.", text: `${speech.lead} ${reason}`, tone: "bad" };
}

/** The hint for a table at which the engine's would only confuse, if this is one. */
function ownHint() {
  if (state.look !== null) return null;
  if (state.game.row?.length > 0) return rowFirst();
  const step = guidance();
  return step?.move ? { ...step, lead: describe(step.move) } : null;
}

export async function hint() {
  if (practising()) return onThisTable(showAnswer);
  say((await inTurn(ownHint)) ?? hintSpeech(await consult("hint", "Thinking…")));
}

/** Tags each waste card with the foundations that it can still serve, if the player wants that. */
export async function drawPlan() {
  for (const tags of byId("cards").querySelectorAll(".tags")) tags.remove();

  if (!planning() || shown().position.piles.flat().length === 0) return;
  const { plan } = await ask("hint", here(), whileShown());
  if (!planning()) return;
  for (const [pile, cards] of plan.entries()) {
    for (const [index, numbers] of cards.entries()) {
      const card = cardAt(`p${pile + 1}`, index);
      // A card has room for four digits.
      const room = numbers.some((number) => number > 9) ? 2 : 4;
      const tags = numbers.slice(0, room).map((number) => html("b", {}, String(number)));
      card.querySelector(".tags")?.remove();
      card.append(html("span", { class: "tags" }, ...tags));
    }
  }
}

export function showPlan(plan) {
  const text =
    "Each waste card shows the foundations that it can still serve, the favoured one first.";
  update({ plan, note: plan ? { text } : null });
}

function lostSpeech(solution) {
  const chance = solution.reshuffle?.win_chance ?? 0;
  const text = (solution.reason?.text ?? "No order of moves wins from here.") + elsewhere(solution);
  const about = cardsAbout(solution.reason ? [solution.reason] : []);
  if (chance === 0) return { lead: "Unwinnable.", text, about, tone: "bad", actions: reviewing() };
  return {
    lead: "These cards cannot be won as they lie.",
    about,
    text: `${solution.reason?.text ?? ""} A reshuffle is left, and gives a chance of ${chanceOf(solution.reshuffle)}.`.trim(),
    actions: { Hint: hint },
  };
}

export async function solve() {
  if (practising()) return;
  let solution;
  try {
    solution = await consult("solve", "Looking at every card…");
  } catch (error) {
    if (error.kind !== "order_unknown") throw error;
    const text =
      "The solver must know every card, and yours are still face down. A hint needs none of them.";
    return say({ text, actions: { Hint: hint } });
  }
  if (solution.verdict === "unwinnable") return say(lostSpeech(solution));
  if (solution.verdict === "unknown") {
    const text = "The solver found neither a win nor a proof that there is none.";
    return say({ lead: "Undecided.", text });
  }
  if (solution.moves.length > 0) openSolution(solution.moves);
}
