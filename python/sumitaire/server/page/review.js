// The review. It keeps two things apart: errors, which the player could have avoided with what
// was to be seen, and hindsight, the move that lost the game as the cards turned out to lie.

import { gameAddress } from "./address.js";
import { attempt, say } from "./coach.js";
import { byId, html } from "./dom.js";
import { playFromHere } from "./game.js";
import { chances, graph } from "./graph.js";
import { isOwnTable, lookAt } from "./looks.js";
import { state, update } from "./model.js";
import { onThisTable } from "./moving.js";
import { practise } from "./practice.js";
import { errorsOf, noteErrors } from "./record.js";
import { ask, inTurn, wasStopped } from "./requests.js";
import { counted, elsewhere, percent, problem } from "./words.js";
import { cardsAbout, describe } from "./zones.js";

/** The engine's review of `line`, or why there is none. Both are null while it is on its way. */
let current = { line: null, review: null, failure: null, request: null };

/** Only the last of the points that a slider passes needs to be shown. */
let wanted = 0;

/** Which of the two the player asked about last, for a move that is both an error and the loss. */
let chosen = "mistake";

function visit(at, kind = chosen) {
  [wanted, chosen] = [at, kind];
  attempt(() => inTurn(() => (state.look?.at === wanted ? say(null) : lookAt(wanted))));
}

const errorsIn = (review) => review.steps.filter((step) => step.mistake);

function summary({ review, failure }) {
  if (review === null) return failure === null ? "Going over your moves…" : "No review this time.";
  if (review.limit !== null) return "Time ran out, so the last moves may be unjudged.";
  if (review.won) return `Won in ${counted(review.steps.length, "move")}.`;
  const lost = review.hindsight?.number;
  if (lost === 0) return `These cards could not be won from the start.${elsewhere(review)}`;
  if (lost > 0) return `The game was lost at move ${lost}.${elsewhere(review)}`;
  return errorsIn(review).length > 0 ? "Some moves cost you chances." : "No error so far.";
}

const fallAt = (review, { number, win_chance: after }) =>
  `${percent(chances(review)[number - 1])} → ${percent(after)}`;

function findings(review, toPractise) {
  const button = (kind, number, words) =>
    html(
      "button",
      { type: "button", class: kind, "data-at": number - 1, click: () => visit(number - 1, kind) },
      html("strong", {}, `Move ${number}`),
      html("span", {}, ` ${words}`),
    );
  const group = (title, note, buttons) =>
    html(
      "section",
      { "aria-label": title },
      html("h3", {}, title),
      html("p", {}, note),
      ...buttons,
    );
  const fall = (step) => button("mistake", step.number, fallAt(review, step));
  const errors = errorsIn(review).map(fall);
  const click = () => attempt(() => inTurn(() => practise(toPractise)));
  const practice = html(
    "button",
    { type: "button", class: "practise", click },
    "Practise my errors",
  );
  const lost = review.hindsight?.number;
  return [
    lost
      ? group("Hindsight", "Where the game was lost, as the cards turned out to lie.", [
          button("hindsight", lost, "lost the game"),
        ])
      : "",
    group(
      "Errors",
      "Moves that cost you chances, given what you could see.",
      errors.length > 0 ? [...errors, practice] : [html("span", {}, "None.")],
    ),
  ];
}

function drawGraph() {
  const holder = byId("graph");
  const size = { width: holder.clientWidth, height: holder.clientHeight };
  const drawn = current.review !== null && state.look?.kind === "review";
  holder.replaceChildren(drawn ? graph(current.review, state.look.at, size, visit) : "");
}

async function fetchReview({ line, table }) {
  const mine = { line, review: null, failure: null, request: new AbortController() };
  current = mine;
  const { game } = state;
  byId("findings").replaceChildren();
  try {
    mine.review = await ask("review", { ...table.source, moves: line }, mine.request.signal);
    const errors = errorsOf(mine.review, table.source, line);
    byId("findings").replaceChildren(...findings(mine.review, errors));
    if (mine.review.limit !== "timeout") noteErrors(game.id, gameAddress(game), errors);
  } catch (error) {
    mine.failure = wasStopped(error) ? "No answer came." : problem(error);
  }
  if (current === mine) update({});
}

export function drawReview() {
  const { look } = state;
  byId("review-panel").hidden = look?.kind !== "review";
  if (look?.kind !== "review") {
    if (current.review !== null) return;
    current.request?.abort();
    current = { ...current, line: null };
    return;
  }
  if (current.line !== look.line) fetchReview(look);
  byId("summary").textContent = summary(current);
  byId("scrub").max = look.line.length;
  if (!byId("scrub").matches(":active")) byId("scrub").value = look.at;
  for (const button of byId("findings").querySelectorAll("[data-at]")) {
    button.ariaCurrent = String(
      Number(button.dataset.at) === look.at && button.matches(`.${chosen}`),
    );
  }
  drawGraph();
}

/** What was played from the table on show, and what was wrong with it, if anything. */
function comment(review, at) {
  const step = review.steps[at];
  const chance = `Chance here: ${percent(chances(review)[at])}.`;
  if (step === undefined) return { lead: chance, text: "Pick a move to see the table before it." };

  const error = step.mistake ? step : null;
  const hindsight = review.hindsight?.number === step.number ? review.hindsight : null;
  if (hindsight && (!error || chosen === "hindsight")) {
    const [move, about] = [hindsight.saving_move ?? step.move, cardsAbout(hindsight.reasons)];
    return { lead: `Move ${step.number}, in hindsight.`, text: hindsight.reason, move, about };
  }
  const played = describe(step.move);
  if (!error) return { lead: `Move ${step.number}: ${played}`, text: chance, move: step.move };
  return {
    lead: `Move ${step.number}, an error: ${played}`,
    text: `${error.reason} Better: ${describe(error.better)} Chance: ${fallAt(review, error)}.`,
    move: error.better,
    about: cardsAbout(error.reasons),
  };
}

export function reviewSpeech() {
  const { review, failure } = current;
  const actions = isOwnTable() ? {} : { "Play from here": () => onThisTable(playFromHere) };
  if (review !== null) return { ...comment(review, state.look.at), actions };
  if (failure === null) return { text: "Going over your moves…", tone: "busy", actions };
  function again() {
    current = { ...current, line: null };
    update({});
  }
  return { text: failure, tone: "bad", actions: { "Try again": again } };
}

export function listenToReview() {
  byId("scrub").addEventListener("input", (event) => visit(event.target.valueAsNumber));
  byId("close-review").addEventListener("click", () => update({ look: null }));
  new ResizeObserver(drawGraph).observe(byId("graph"));
}
