// The Print dialog, and the sheets that it makes. The engine draws them, as it does for
// `sumitaire worksheet`.

import { byId } from "./dom.js";
import { onSubmit } from "./forms.js";
import { atLevel, offerLevels, someNumber } from "./levels.js";
import { state } from "./model.js";
import { ask } from "./requests.js";
import { counted, houseRules, titleOf } from "./words.js";

const dialog = byId("printing");
const preview = byId("preview");
const paper = byId("sheets").attachShadow({ mode: "open" });

export function askForSheets() {
  const { rules } = state.game;
  byId("printed-game").textContent = [titleOf(rules.name), ...houseRules(rules)].join(", ");
  dialog.showModal();
  return offerLevels(byId("print-levels"), rules.game);
}

/** Shows the engine's document inside this one, whose policy lets no style element work. */
function show({ deals, html: text }) {
  const [element, css] = text.match(/<style>(.*?)<\/style>/s);
  const style = new CSSStyleSheet();
  style.replaceSync(css);
  paper.adoptedStyleSheets = [style];
  const sheets = new DOMParser().parseFromString(text.replace(element, ""), "text/html");
  paper.replaceChildren(...sheets.body.children);
  byId("preview-title").textContent = `${counted(deals.length, "sheet")} and the answers`;
  const link = byId("save-sheets");
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  preview.showModal();
}

export function listenToPrint() {
  byId("print-now").addEventListener("click", () => print());
  onSubmit(dialog, async (fields, signal) => {
    const { game } = state.game.rules;
    const request = { game, count: Number(fields.get("count")), deal: someNumber() };
    const search = ({ difficulty: grade, ...level }) =>
      ask("worksheet", { ...request, grade, ...level }, signal);
    show(await atLevel(game, fields.get("level"), search));
  });
}
