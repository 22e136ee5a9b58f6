// Mouse, pen and touch: tap a card and then its place, or drag it there.

import { topCard, zoneUnder } from "./board.js";
import { attempt } from "./coach.js";
import { byId } from "./dom.js";
import { canHold, hold, move, tap } from "./hand.js";
import { inTurn } from "./requests.js";

/** A press that wanders less than this many pixels is a tap. */
const SLACK = 8;

let press = null;
/** The browser follows a drag with a click, which must not count as a tap. */
let dragged = false;

const zoneOf = (event) => event.target.closest("[data-zone]")?.dataset.zone;
const isNext = (event) => event.target.matches("[data-next]");

function begin(event) {
  if (!event.isPrimary || event.button !== 0) return;
  dragged = false;
  const zone = zoneOf(event);
  if (zone === undefined || isNext(event) || !canHold(zone)) return;
  press = { zone, card: topCard(zone), x: event.clientX, y: event.clientY };
  event.target.setPointerCapture(event.pointerId);
}

function follow(event) {
  if (press === null || !event.isPrimary) return;
  const [x, y] = [event.clientX - press.x, event.clientY - press.y];
  if (!dragged) {
    if (Math.hypot(x, y) < SLACK) return;
    dragged = true;
    hold(press.zone);
    press.card.classList.add("dragged");
  }
  press.card.style.translate = `${x}px ${y}px`;
}

async function end(event) {
  if (press === null || !event.isPrimary) return;
  const { zone, card } = press;
  press = null;
  if (!dragged) return;
  const target = event.type === "pointerup" && topCard(zone) === card ? zoneUnder(zone) : null;
  if ([null, "s", "r", zone].includes(target)) hold(null);
  else await attempt(() => inTurn(() => move(zone, target)));
  card.classList.remove("dragged");
  card.style.translate = "";
}

function click(event) {
  const byKey = event.detail === 0;
  if (dragged && !byKey) return;
  const zone = zoneOf(event);
  if (zone === undefined) hold(null);
  else tap(zone, { next: isNext(event), time: event.timeStamp });
}

export function listenToPointer() {
  const table = byId("table");
  table.addEventListener("pointerdown", begin);
  table.addEventListener("pointermove", follow);
  table.addEventListener("pointerup", end);
  table.addEventListener("pointercancel", end);
  table.addEventListener("click", click);
}
