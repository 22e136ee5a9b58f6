// The review: the chance of winning after each move as a graph, and the moves that cost most.

import { call } from "./api.js";
import { mark } from "./board.js";
import { attempt, percent, say, sentence } from "./coach.js";
import { byId, html, svg } from "./dom.js";
import { goTo, inTurn, state } from "./session.js";
import { ends } from "./zones.js";

const PLOT = { left: 36, right: 312, top: 10, bottom: 122 };

/** The review of `line`, null while the server works on it. */
let current = { line: null, review: null };

const chances = (review) => [review.start_chance, ...review.steps.map((step) => step.win_chance)];
const xOf = (at) => PLOT.left + ((PLOT.right - PLOT.left) * at) / Math.max(1, state.line.length);
const yOf = (chance) => PLOT.bottom - (PLOT.bottom - PLOT.top) * chance;
const visit = (at) => attempt(() => inTurn(() => goTo(at)));

function visitPoint(event) {
  const toPlot = event.currentTarget.getScreenCTM().inverse();
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
  const share = Math.min(1, Math.max(0, (x - PLOT.left) / (PLOT.right - PLOT.left)));
  visit(Math.round(share * state.line.length));
}

function graph(review) {
  const values = chances(review);
  const points = values.map((chance, at) => `${xOf(at)},${yOf(chance)}`).join(" ");
  const label = `Chance of winning, from ${percent(values[0])} to ${percent(values.at(-1))}`;
  const dot = (kind, at) => svg("circle", { class: kind, cx: xOf(at), cy: yOf(values[at]), r: 4 });
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);
  const lost = `M${xOf(review.lost_at)} ${PLOT.top}H${PLOT.right}V${PLOT.bottom}H${xOf(review.lost_at)}Z`;
  return svg(
    "svg",
    { viewBox: "0 0 320 140", role: "img", "aria-label": label, click: visitPoint },
    review.lost_at === null ? null : svg("path", { class: "lost", d: lost }),
    ...[0, 0.5, 1].flatMap((chance) => [
      svg("path", { class: "rule", d: `M${PLOT.left} ${yOf(chance)}H${PLOT.right}` }),
      text(PLOT.left - 5, yOf(chance) + 3, "end", percent(chance)),
    ]),
    text(PLOT.left, 136, "start", "deal"),
    text(PLOT.right, 136, "end", `move ${state.line.length}`),
    svg("polygon", {
      points: `${PLOT.left},${PLOT.bottom} ${points} ${PLOT.right},${PLOT.bottom}`,
    }),
    svg("polyline", { points }),
    ...review.mistakes.map((step) => dot("mistake", step.number)),
    svg("path", { class: "cursor", d: `M${xOf(state.at)} ${PLOT.top}V${PLOT.bottom}` }),
    dot("now", state.at),
  );
}

function summary(review) {
  if (review.limit !== null) return "Time ran out, so the last moves may be unjudged.";
  if (review.won) return `Won in ${review.steps.length} moves.`;
  if (review.lost_at === 0) return "These cards could not be won from the start.";
  if (review.lost_at !== null) return `After move ${review.lost_at}, no win was left.`;
  return review.mistakes.length > 0 ? "Some moves cost you chances." : "No costly move so far.";
}

const mistakeButton = (review, step) =>
  html(
    "button",
    { type: "button", click: () => visit(step.number - 1) },
    html("strong", {}, `Move ${step.number}`),
    ` ${percent(chances(review)[step.number - 1])} → ${percent(step.win_chance)}`,
  );

/** Says what was played from the table on show, and points out the better move if there was one. */
function comment(review) {
  const step = review.steps[state.at];
  const lead = `Chance here: ${percent(chances(review)[state.at])}.`;
  const describe = (wanted) =>
    state.position.moves.find(({ move }) => move === wanted)?.description;
  if (step === undefined) return say("Pick a point on the graph to see the table there.", { lead });
  const played = `Move ${step.number}: ${sentence(describe(step.move) ?? "reshuffle")}`;
  mark("hinted", ends(step.better ?? step.move));
  say(step.better === null ? played : `${played} Better: ${sentence(describe(step.better))}`, {
    lead,
  });
}

function draw({ review }) {
  byId("summary").textContent = review === null ? "Going over your moves…" : summary(review);
  byId("graph").replaceChildren(review === null ? "" : graph(review));
  Object.assign(byId("scrub"), { max: state.line.length, hidden: review === null });
  byId("scrub").value = state.at;
  const mistakes = review?.mistakes ?? [];
  byId("mistakes").replaceChildren(...mistakes.map((step) => mistakeButton(review, step)));
  if (review !== null) comment(review);
}

export async function showReview() {
  if (current.line === state.line) return draw(current);
  const mine = { line: state.line, review: null };
  current = mine;
  draw(mine);
  try {
    mine.review = await call("review", { ...state.source, moves: mine.line });
  } catch (error) {
    mine.line = null;
    byId("summary").textContent = "No review this time.";
    throw error;
  }
  if (current === mine && state.panel === "review") draw(mine);
}

export function listenToReview() {
  byId("scrub").addEventListener("input", (event) => visit(event.target.valueAsNumber));
}
