// What the dialogs share.

import { sentence } from "./coach.js";

/** Runs `action(fields)` on submit. If it fails, the dialog stays open with all that was typed. */
export function onSubmit(dialog, action) {
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector(".problem");
  const button = form.querySelector('[type="submit"]');
  dialog.addEventListener("close", () => problem.replaceChildren());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    problem.replaceChildren();
    button.disabled = true;
    try {
      await action(new FormData(form));
      dialog.close();
    } catch (error) {
      problem.textContent = sentence(error.message);
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      button.disabled = false;
    }
  });
}

export function listenToDialogs() {
  for (const button of document.querySelectorAll("dialog [data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
}
