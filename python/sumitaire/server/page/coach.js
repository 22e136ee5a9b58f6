// The line under the table that talks to the player.

import { byId, html } from "./dom.js";

/**
 * `tone` is "good", "bad", "busy", "ask", "quiet" or "plain". `actions` maps button labels to what
 * they do; as a list of pairs it keeps its order even where the labels are numbers.
 */
export function say(text, { lead = null, tone = "plain", actions = {} } = {}) {
  byId("coach").dataset.tone = tone;
  byId("message").replaceChildren(...(lead ? [html("strong", {}, lead), " "] : []), text);
  // The buttons are reused, so that one that is pressed again and again keeps the focus.
  const replies = byId("replies");
  const pairs = Array.isArray(actions) ? actions : Object.entries(actions);
  while (replies.children.length > pairs.length) replies.lastChild.remove();
  for (const [index, [label, action]] of pairs.entries()) {
    const button =
      replies.children[index] ?? replies.appendChild(html("button", { type: "button" }));
    button.textContent = label;
    button.onclick = () => attempt(action);
  }
}

export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** Runs `action`, and tells the player if it fails. */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    say(sentence(error.message), { tone: "bad" });
  }
}

/** A chance in words. Rounding never turns a doubt into a certainty. */
export function percent(chance) {
  if (chance > 0.999 && chance < 1) return "over 99.9%";
  if (chance > 0 && chance < 0.01) return "under 1%";
  return `${(100 * chance).toFixed(chance > 0.99 && chance < 1 ? 1 : 0)}%`;
}
