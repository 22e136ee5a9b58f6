// Keys: one for each zone, one for each command, and the arrows to walk about the table.

import { buttons } from "./board.js";
import { attempt, say } from "./coach.js";
import { setRow } from "./game.js";
import { choose, hold, isHolding } from "./hand.js";
import { closeLook } from "./looks.js";
import { state } from "./model.js";
import { RANK_KEYS } from "./rank-pad.js";
import { typeRank } from "./real-cards.js";
import { inTurn } from "./requests.js";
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

/** Escape drops one thing at a time, the latest first. */
function dismiss() {
  if (isHolding()) hold(null);
  else if (state.note !== null) say(null);
  else if (state.look !== null) closeLook();
  else if (state.game?.row?.length === 0) setRow(null);
}

/** Presses the control that declares this key, if there is one. */
function press(key) {
  const controls = document.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  const control = [...controls].find((each) => !each.closest("[hidden], #table"));
  return control && (() => control.click());
}

/** What the key does, if anything. */
function actionFor(event) {
  const key = event.key.toUpperCase();
  if (event.ctrlKey || event.metaKey) {
    return key === "Y" || key === "Z" ? press(key === "Y" || event.shiftKey ? "X" : "Z") : null;
  }
  if (event.key in ARROWS) {
    if (event.target.matches("input[type=range]")) return null;
    const step = state.look !== null && { ArrowLeft: "Z", ArrowRight: "X" }[event.key];
    return step ? press(step) : () => walk(ARROWS[event.key]);
  }
  if (event.key === "Escape") return () => attempt(() => inTurn(dismiss));
  const zone = [...buttons.keys()].find((candidate) => keyOf(candidate) === key);
  if (zone === undefined && !(state.game?.unturned && RANK_KEYS.test(key))) return press(key);
  // Whether the key names a rank or a zone hangs on moves that may still be on their way.
  const meaning = async () => (await typeRank(key)) || (zone !== undefined && choose(zone));
  return () => attempt(() => inTurn(meaning));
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
