// What the dialogs share.

import { wasStopped } from "./requests.js";
import { problem } from "./words.js";

/**
 * Runs `action(fields, signal)` on submit, and then closes the dialog. Closing it sooner aborts
 * `signal`. If the action fails, the dialog stays open with all that was entered.
 */
export function onSubmit(dialog, action) {
  const form = dialog.querySelector("form");
  const report = dialog.querySelector(".problem");
  const button = form.querySelector('[type="submit"]');
  let running = new AbortController();
  // "close" comes a moment after the dialog has gone, too late for an answer on its way.
  for (const event of ["cancel", "close"]) {
    dialog.addEventListener(event, () => {
      running.abort();
      report.replaceChildren();
    });
  }
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    report.replaceChildren();
    running = new AbortController();
    const fields = new FormData(form);
    button.disabled = true;
    form.ariaBusy = "true";
    try {
      await action(fields, running.signal);
      dialog.close();
    } catch (error) {
      if (wasStopped(error)) return;
      report.textContent = problem(error);
      report.scrollIntoView({ block: "center" });
    } finally {
      button.disabled = false;
      form.ariaBusy = "false";
    }
  });
}

/** For a button that throws something away: the first press only asks. */
export function onSecondPress(button, action) {
  const label = button.textContent;
  const reset = () => button.replaceChildren(label);
  button.addEventListener("blur", reset);
  button.closest("dialog").addEventListener("close", reset);
  button.addEventListener("click", ({ detail }) => {
    if (detail > 1) return;
    if (button.textContent === label) return button.replaceChildren("Really?");
    reset();
    action();
  });
}

export function listenToDialogs() {
  for (const button of document.querySelectorAll("dialog [data-close]")) {
    button.addEventListener("click", () => {
      const dialog = button.closest("dialog");
      dialog.dispatchEvent(new Event("cancel"));
      dialog.close();
    });
  }
}
