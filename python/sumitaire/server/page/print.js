// The Print dialog, and the sheets that it makes. The engine draws them, as it does for
// `sumitaire worksheet`.

import { byId } from "./dom.js";
import { onSubmit } from "./forms.js";
import { atLevel, offerLevels, someNumber } from "./levels.js";
import { state } from "./model.js";
import { ask } from "./requests.js";
import { counted, houseRules, titleOf } from "./words.js";

const dialog = byId("printing");
const form = dialog.querySelector("form");
const preview = byId("preview");
const paper = byId("sheets").attachShadow({ mode: "open" });

/** The width of a sheet with a little room beside it, in pixels. */
const SHEET_WIDTH = 730;

function showChoice() {
  byId("print-levels").hidden = form.elements.what.value === "same";
}

export function askForSheets() {
  const { rules, unturned } = state.game;
  // Of a real stock, the order is not known.
  byId("print-what").hidden = unturned !== null;
  if (unturned !== null) form.elements.what.value = "own";
  showChoice();
  byId("printed-game").textContent = [titleOf(rules.name), ...houseRules(rules)].join(", ");
  dialog.showModal();
  return offerLevels(byId("print-levels"), rules.game);
}

/** Shows the engine's document inside this one, whose policy lets no style element work. */
function show({ html: text }, count) {
  const [element, css] = text.match(/<style>(.*?)<\/style>/s);
  const style = new CSSStyleSheet();
  style.replaceSync(css);
  paper.adoptedStyleSheets = [style];
  const sheets = new DOMParser().parseFromString(text.replace(element, ""), "text/html");
  paper.replaceChildren(...sheets.body.children);
  byId("preview-title").textContent = `${counted(count, "sheet")} and the answers`;
  const link = byId("save-sheets");
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  preview.showModal();
}

export function listenToPrint() {
  byId("print-now").addEventListener("click", () => print());
  byId("print-what").addEventListener("change", showChoice);
  new ResizeObserver(() => {
    preview.style.setProperty("--fit", Math.min(1, preview.clientWidth / SHEET_WIDTH) || 1);
  }).observe(preview);
  onSubmit(dialog, async (fields, signal) => {
    const { game } = state.game.rules;
    const count = Number(fields.get("count"));
    if (fields.get("what") === "same") {
      return show(
        await ask("worksheet", { ...state.game.source, count, same: true }, signal),
        count,
      );
    }
    const request = { game, count, deal: someNumber() };
    const search = ({ difficulty: grade, ...level }) =>
      ask("worksheet", { ...request, grade, ...level }, signal);
    show(await atLevel(game, fields.get("level"), search, signal), count);
  });
}
