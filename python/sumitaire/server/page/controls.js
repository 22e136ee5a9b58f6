// The title and the commands around the table.

import { byId } from "./dom.js";
import { canRedo, canUndo } from "./game.js";
import { hasPlan, hasSums, practising, shown, shownRules, state } from "./model.js";
import { legal } from "./moves.js";
import { ask } from "./requests.js";
import { dealsRows } from "./rules.js";
import { capital, houseRules, redealsLeft, redealWord, titleOf } from "./words.js";

/** The grade of the deal at `source`, once it has come. */
let graded = { source: null, grade: null };

async function grade({ source, unturned }) {
  const mine = { source, grade: null };
  graded = mine;
  if (unturned !== null) return;
  // A deal is played as well without its grade, so a failure is passed over.
  mine.grade = (await ask("difficulty", source).catch(() => null))?.grade ?? null;
  drawTitle();
}

function dealName({ source, unturned, day }) {
  if (source.deal === undefined) return unturned === null ? "your cards" : "real cards";
  return day === null ? `deal ${source.deal}` : `deal of the day, ${day}`;
}

function drawTitle() {
  const rules = shownRules();
  const [deal, grade] = practising() ? ["practice"] : [dealName(state.game), graded.grade];
  const facts = [deal, grade, ...houseRules(rules)].filter(Boolean).join(" · ");
  document.title = `${titleOf(rules.name)}, ${deal} · Sumitaire`;
  byId("game-name").textContent = titleOf(rules.name);
  byId("deal-name").textContent = facts;
  const left = redealsLeft(rules, shown().position.redeals_left);
  byId("redeals").textContent = rules.options.redeals > 0 ? left : "";
}

export function drawControls() {
  const { game, look } = state;
  const rules = shownRules();
  const { position } = shown();
  const own = !practising();
  if (graded.source !== game.source) grade(game);
  drawTitle();
  byId("correct").hidden = game.source.cards === undefined || !own;
  byId("answers").hidden = !hasSums(rules);
  byId("answers").control.checked = state.help;
  byId("plan").hidden = !hasPlan(rules);
  byId("plan").control.checked = state.plan;
  const deals = dealsRows(rules) && (position.stock_size > 0 || position.redeals_left === 0);
  byId("deal").hidden = !deals;
  byId("redeal").hidden = deals || !(rules.options.redeals > 0);
  byId("redeal").lastElementChild.textContent = capital(redealWord(rules));
  byId("review").ariaPressed = String(look?.kind === "review");
  const enabled = {
    undo: look === null ? canUndo(game) : look.at > look.from,
    restart: own && game.at > 0,
    redo: look === null ? canRedo(game) : look.at < look.line.length,
    deal: legal(position, "deal"),
    redeal: legal(position, "redeal"),
    hint: !position.is_won,
    solve: own && !position.is_won,
    review: own && game.line.length > 0,
    share: own,
    print: own,
    "show-record": true,
    "show-rules": true,
  };
  // Keys press these buttons ahead of the engine, so they stay pressable, and only look off.
  for (const [id, on] of Object.entries(enabled)) {
    Object.assign(byId(id), { disabled: false, ariaDisabled: String(!on) });
  }
}
