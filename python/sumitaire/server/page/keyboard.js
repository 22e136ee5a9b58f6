// Keys: one for each zone, one for each command, and the arrows to walk about the table.

import { buttons } from "./board.js";
import { hold, tap } from "./hand.js";
import { keyOf } from "./shortcuts.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Moves the focus to the nearest zone in a direction, favouring those straight ahead. */
function walk([dx, dy]) {
  const all = [...buttons.values()];
  if (!all.includes(document.activeElement)) return all[0]?.focus();
  const origin = document.activeElement.getBoundingClientRect();
  let best = { button: null, cost: Number.POSITIVE_INFINITY };
  for (const button of all) {
    const { left, top } = button.getBoundingClientRect();
    const [x, y] = [left - origin.left, top - origin.top];
    const ahead = x * dx + y * dy;
    const cost = ahead + 3 * Math.abs(x * dy + y * dx);
    if (ahead > 10 && cost < best.cost) best = { button, cost };
  }
  best.button?.focus();
}

/** What the key does, if anything. A command's key is the one that its button declares. */
function actionFor(event) {
  const key = event.key.toUpperCase();
  const command = (name) => document.querySelector(`nav [aria-keyshortcuts="${CSS.escape(name)}"]`);
  if (event.ctrlKey || event.metaKey) {
    return key === "Z" ? () => command(event.shiftKey ? "X" : "Z").click() : null;
  }
  if (event.key in ARROWS) {
    return event.target.matches("input") ? null : () => walk(ARROWS[event.key]);
  }
  if (event.key === "Escape") return () => hold(null);
  const zone = [...buttons.keys()].find((candidate) => keyOf(candidate) === key);
  if (zone !== undefined) return () => tap(zone);
  return command(key) && (() => command(key).click());
}

export function listenToKeyboard() {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    document.body.classList.add("keyed");
    action();
  });
}
