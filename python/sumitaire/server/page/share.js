// The Share dialog: a link to the deal, or to the game as it stands.

import { writeAddress } from "./address.js";
import { byId } from "./dom.js";
import { state } from "./model.js";

const dialog = byId("sharing");
const form = dialog.querySelector("form");

function drawLink() {
  const { game, help } = state;
  const whole = form.elements.what.value === "game";
  const deal = { source: game.source, rules: game.rules, day: game.day };
  const fragment = writeAddress({ game: whole ? game : deal, help });
  form.elements.link.value = new URL(`#${fragment}`, location.href).href;
  byId("copied").textContent = "";
}

async function copy() {
  form.elements.link.select();
  try {
    await navigator.clipboard.writeText(form.elements.link.value);
    byId("copied").textContent = "The link is copied.";
  } catch {
    // Browsers keep the clipboard from a page that comes over plain HTTP from another machine.
    byId("copied").textContent = "The link is selected: copy it from the box.";
  }
}

export function share() {
  const moved = state.game.line.length > 0;
  byId("share-what").hidden = !moved;
  form.elements.what.value = moved ? "game" : "deal";
  byId("send-link").hidden = navigator.share === undefined;
  drawLink();
  dialog.showModal();
}

export function listenToShare() {
  form.addEventListener("change", drawLink);
  byId("copy-link").addEventListener("click", copy);
  byId("send-link").addEventListener("click", () => {
    // It also fails when the player changes their mind, and the link is still in its box.
    navigator.share({ title: document.title, url: form.elements.link.value }).catch(() => {});
  });
}
