// The line under the table that talks to the player. What it says is a speech:
//
//   lead, text  the words, the first in bold
//   tone        "good", "bad", "busy", "quiet" or "plain"
//   actions     its buttons, as {label: what it does}
//   keyed       the label of the button that the key G presses
//   move        the move to point out on the table
//   about       the cards to mark, as {zone, index}
//   onMove      takes the player's next move as a question, in place of playing it

import { byId, html } from "./dom.js";
import { update } from "./model.js";
import { wasStopped } from "./requests.js";
import { problem } from "./words.js";

/** On a phone, a speech of more letters than this takes the whole width, above its buttons. */
const WORDY = 120;

/** Shows a speech until the table changes. With null, the standing message returns. */
export const say = (note) => update({ note });

/** Runs `action`, and tells the player if it fails. */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!wasStopped(error)) say({ text: problem(error), tone: "bad" });
  }
}

export function drawSpeech({ lead = null, text = "", tone = "plain", actions = {}, keyed }) {
  byId("coach").dataset.tone = tone;
  byId("coach").classList.toggle("wordy", `${lead ?? ""}${text}`.length > WORDY);
  const message = byId("message");
  const words = [...(lead ? [html("strong", {}, lead), " "] : []), text];
  // A screen reader speaks every change, so the same words are left alone.
  if (message.textContent !== (lead ? `${lead} ${text}` : text)) message.replaceChildren(...words);
  // The buttons are made anew, so that a second press never lands on another action.
  const button = ([label, action]) => {
    const click = (event) => event.detail > 1 || attempt(action);
    const key = label === keyed ? { "aria-keyshortcuts": "G", title: "Key: G" } : {};
    return html("button", { type: "button", click, ...key }, label);
  };
  const replies = byId("replies");
  const focused = replies.contains(document.activeElement) && document.activeElement.textContent;
  replies.replaceChildren(...Object.entries(actions).map(button));
  // The focus stays here: on the same action if it is still offered, or else on the words.
  const same = [...replies.children].find(({ textContent }) => textContent === focused);
  if (focused) (same ?? message).focus({ preventScroll: true });
}
