// What is printed on the felt under each zone: its name, slot, sequence, sum and count.

import { html } from "./dom.js";
import { helping, planning, shown, shownRules } from "./model.js";
import { keyOf } from "./shortcuts.js";
import { counted, redealWord } from "./words.js";
import { indexOf, isFoundation, isPile, zoneName } from "./zones.js";

/** Puts `node` over a rectangle. Without a size, it has a card's. */
export function cover(node, { x, y, width, height }) {
  for (const [side, length] of Object.entries({ left: x, top: y, width, height })) {
    if (length !== undefined) node.style[side] = `${length}px`;
  }
  return node;
}

const nameOf = (rank) => shownRules().rank_names[rank];

/** The first card, and a chain's second, cannot be worked out, so they show even without help. */
const isShown = (index) => helping() || index < (shownRules().operation === null ? 1 : 2);

function guide({ sequence, cards }, box) {
  const { ladder = false } = box;
  const chips = sequence.map((rank, index) => {
    const stage = ["done", "next", "later"][Math.sign(index - cards.length) + 1];
    const hidden = stage === "next" ? "?" : "";
    return html(
      "span",
      { class: stage },
      isShown(index) || stage === "done" ? nameOf(rank) : hidden,
    );
  });
  // A ladder hangs below the first card's slot, so it starts with the second card.
  const ahead = chips.slice(cards.length, cards.length + box.columns);
  const node = html(
    "div",
    { class: "guide" },
    ...(box.brief ? ahead : chips.slice(Number(ladder))),
  );
  node.style.setProperty("--columns", box.columns);
  node.classList.toggle("ladder", ladder);
  return cover(node, box);
}

function sum({ needs, sum: question, sequence, cards }, { sum: last, guide }) {
  // On a ladder that hides its answers, the sum stands right under the rung that it asks for.
  const climbs = guide.ladder && !helping() && question !== null;
  const rungs = climbs ? sequence.length - 1 - cards.length : 0;
  const box = { ...last, y: last.y - (rungs * guide.height) / Math.max(1, sequence.length - 1) };
  let text = "✓";
  if (needs !== null) text = question?.replace("-", "−") ?? `next: ${nameOf(needs)}`;
  return cover(html("div", { class: needs === null ? "sum complete" : "sum" }, text), box);
}

function stockCount() {
  const { stock_size: size, redeals_left: redeals } = shown().position;
  if (size > 0) return `${size} left`;
  return redeals > 0 ? counted(redeals, redealWord(shownRules())) : "none left";
}

function stock({ slot, count }, card) {
  const { stock_size: size, face_up: faceUp } = shown().position;
  const hidden = size - (faceUp === null ? 0 : 1);
  const first = faceUp === null ? 0 : 1;
  const backs = Array.from({ length: Math.min(3, Math.ceil(hidden / 12)) }, (_, index) =>
    cover(html("div", { class: "back", "data-slot": index + first === 0 && "s" }), {
      x: slot.x - 0.025 * card * (index + first),
      y: slot.y + 0.06 * card * (index + first),
    }),
  );
  return [...backs.reverse(), cover(html("div", { class: "label" }, stockCount()), count)];
}

function label(zone, box) {
  const name = zoneName(shownRules(), shown().position, zone);
  // The plan's tags are the foundations' numbers, so a name without its number gets it too.
  const number = planning() && isFoundation(zone) && !/\d/.test(name) ? zone.slice(1) : null;
  const node = html("div", { class: box.flush ? "label flush" : "label", "data-label": zone });
  if (box.short) node.append(planning() ? html("b", {}, zone.slice(1)) : zone.slice(1));
  else if (number) node.append(html("b", {}, number), name.replace(/^The /, ""));
  else node.append(name);
  // A pile's key is its number, which its name shows already.
  if (!isPile(zone) && keyOf(zone)) node.append(html("kbd", {}, keyOf(zone)));
  return cover(node, box);
}

export function furnish(zone, place, card) {
  const slot = cover(html("div", { class: "slot", "data-slot": zone }), place.slot);
  const common = [slot, label(zone, place.label)];
  if (zone === "s") {
    if (shown().position.redeals_left > 0) slot.append("↻");
    return [...common, ...stock(place, card)];
  }
  if (!isFoundation(zone)) {
    slot.classList.toggle("spent", !shownRules().has_stock || zone === "r");
    return common;
  }
  const foundation = shown().position.foundations[indexOf(zone)];
  if (foundation.cards.length === 0) slot.append(nameOf(foundation.sequence[0]));
  slot.classList.add(foundation.cards.length === 0 ? "base" : "built");
  return [
    ...common,
    guide(foundation, place.guide),
    ...(place.sum ? [sum(foundation, place)] : []),
  ];
}

/** The same facts for a screen reader. */
export function spoken(zone, ranks) {
  const { position } = shown();
  const name = zoneName(shownRules(), position, zone);
  const top = ranks.length > 0 ? nameOf(ranks.at(-1)) : "empty";
  if (zone === "s") {
    const faceDown = ranks.length === 0 && position.stock_size > 0;
    return `${name}: ${faceDown ? "face down" : top}, ${stockCount()}`;
  }
  if (!isFoundation(zone)) {
    const under = ranks.slice(0, -1).reverse().map(nameOf).join(", ");
    return `${name}: ${top}${under && `, over ${under}`}`;
  }
  const { needs, sum: question } = position.foundations[indexOf(zone)];
  if (needs === null) return `${name}: complete`;
  return `${name}: ${top}, needs ${isShown(ranks.length) ? nameOf(needs) : question}`;
}
