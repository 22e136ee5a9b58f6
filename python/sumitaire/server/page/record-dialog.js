// The dialog that shows the player's record. Games are reviewed when it is opened, so that play
// never waits for that.

import { readAddress } from "./address.js";
import { attempt } from "./coach.js";
import { byId, html } from "./dom.js";
import { onSecondPress } from "./forms.js";
import { givenGraph } from "./graph.js";
import { state } from "./model.js";
import { resume } from "./navigation.js";
import { practise } from "./practice.js";
import * as record from "./record.js";
import { ask, inTurn, wasStopped } from "./requests.js";
import { counted, problem, titleOf } from "./words.js";

const dialog = byId("record");
const MOST_UNFINISHED = 5;
/** So many errors are practised at a sitting. */
const SITTING = 10;

let reviewing = new AbortController();

const games = () => record.countedGames(state.game.id);
const toPractise = () => record.readRecord().errors.filter(({ mastered }) => !mastered);
const unreviewed = () => games().filter(({ given, address }) => given === null && address !== null);

const nameOf = ({ game, deal }) =>
  `${titleOf(game.split(":")[0])}, ${deal === null ? "your cards" : `deal ${deal}`}`;

function drawFigures() {
  const all = games();
  const won = all.filter(({ result }) => result === "won");
  const figures = {
    Games: all.length,
    Won: won.length,
    "Won without help": won.filter(({ helped }) => !helped).length,
    "Wins in a row": record.winsInARow(all),
    "Daily streak": record.daysInARow(),
  };
  const figure = ([name, number]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, String(number)));
  byId("figures").replaceChildren(...Object.entries(figures).map(figure));
}

function drawGraph() {
  const rated = games().filter(({ given }) => given !== null);
  const points = rated.slice(-100).map((entry) => ({ ...entry, name: nameOf(entry) }));
  const holder = byId("given");
  holder.hidden = points.length === 0;
  const size = { width: holder.clientWidth, height: holder.clientHeight };
  holder.replaceChildren(holder.hidden ? "" : givenGraph(points, size));
}

function drawUnfinished() {
  const button = (entry) => {
    function click() {
      dialog.close();
      attempt(() => resume(entry));
    }
    return html("button", { type: "button", click }, `${nameOf(entry)} (${entry.date})`);
  };
  const entries = record.unfinished(state.game.id).slice(0, MOST_UNFINISHED);
  byId("unfinished").hidden = entries.length === 0;
  byId("unfinished-games").replaceChildren(...entries.map(button));
}

function standing() {
  if (record.isForeign()) return "The stored record is damaged, or is that of a newer version.";
  if (games().length === 0) return "Finish a game, and it shows here.";
  const errors = toPractise().length;
  return errors > 0 ? `${counted(errors, "error")} to practise.` : "No error is left to practise.";
}

function draw(text = standing()) {
  drawFigures();
  drawGraph();
  byId("record-note").textContent = text;
  byId("practise").ariaDisabled = String(toPractise().length === 0);
}

async function reviewAll(signal) {
  const entries = unreviewed().reverse();
  for (const [done, { id, address }] of entries.entries()) {
    draw(`Going over ${counted(entries.length - done, "game")}…`);
    const { request, line } = readAddress(address);
    const review = await ask("review", { ...request, moves: line }, signal);
    // A review that ran out of time would make the game look better than it was.
    if (review.limit === "timeout") continue;
    record.noteErrors(id, address, record.errorsOf(review, request, line));
  }
}

export async function showRecord() {
  reviewing = new AbortController();
  dialog.showModal();
  drawUnfinished();
  draw();
  try {
    await reviewAll(reviewing.signal);
    draw();
  } catch (error) {
    draw(wasStopped(error) ? standing() : problem(error));
  }
}

function clear() {
  reviewing.abort();
  record.clearRecord();
  drawUnfinished();
  draw();
}

export function listenToRecord() {
  dialog.addEventListener("close", () => dialog.open || reviewing.abort());
  onSecondPress(byId("clear-record"), clear);
  byId("practise").addEventListener("click", () => {
    const errors = toPractise().slice(-SITTING);
    if (errors.length === 0) return;
    dialog.close();
    attempt(() => inTurn(() => practise(errors)));
  });
}
