// What is printed on the felt under each zone: its slot, the sequence to build, the sum, the count.

import { CARD_HEIGHT } from "./cells.js";
import { html } from "./dom.js";
import { helping, state } from "./session.js";
import { indexOf, isFoundation, zoneName } from "./zones.js";

/** Puts `node` over a rectangle that is given in card widths. */
export function cover(node, { x, y, width = 1, height = CARD_HEIGHT }) {
  for (const [side, length] of Object.entries({ left: x, top: y, width, height })) {
    node.style[side] = `calc(${length} * var(--card))`;
  }
  return node;
}

const nameOf = (rank) => state.rules.rank_names[rank];

/** A chain's first two cards cannot be worked out, so they show even without help. */
const isShown = (index) => helping() || index < 2;

function guide({ sequence, cards, sum: question }, box) {
  const ladder = box.columns === 1;
  const chips = sequence.map((rank, index) => {
    const stage = ["done", "next", "later"][Math.sign(index - cards.length) + 1];
    let text = isShown(index) || stage === "done" ? nameOf(rank) : "";
    if (text === "" && stage === "next") text = ladder ? question.split(" =")[0] : "?";
    return html("span", { class: stage }, text);
  });
  // A ladder hangs below the first card's slot, so it starts with the second card.
  const node = html("div", { class: "guide" }, ...chips.slice(ladder ? 1 : 0));
  node.style.setProperty("--columns", box.columns);
  node.classList.toggle("ladder", ladder);
  node.classList.toggle("strip", box.columns > 4);
  return cover(node, box);
}

function sum({ needs, sum: question }, box) {
  let text = "✓";
  if (needs !== null) text = question ?? `next: ${nameOf(needs)}`;
  return cover(html("div", { class: needs === null ? "sum complete" : "sum" }, text), box);
}

function stock({ x, y }) {
  const { stock_size: size, face_up: faceUp } = state.position;
  const hidden = size - (faceUp === null ? 0 : 1);
  const backs = Array.from({ length: Math.min(3, Math.ceil(hidden / 12)) }, (_, index) =>
    cover(html("div", { class: "back" }), {
      x: x - 0.025 * (index + 1),
      y: y + 0.06 * (index + 1),
    }),
  );
  const count = html("div", { class: "count" }, size > 0 ? `${size} left` : "no stock left");
  const box = { x: x - 0.2, y: y + CARD_HEIGHT + 0.24, width: 1.36, height: 0.3 };
  return [...backs.reverse(), cover(count, box)];
}

export function furnish(zone, place) {
  const slot = cover(html("div", { class: "slot", "data-slot": zone }), place.slot);
  if (zone === "s") return [slot, ...stock(place.slot)];
  if (!isFoundation(zone)) {
    slot.append(zoneName(state.rules, zone));
    slot.classList.toggle("spent", !state.rules.has_stock);
    return [slot];
  }
  const foundation = state.position.foundations[indexOf(zone)];
  slot.append(nameOf(foundation.sequence[0]));
  slot.classList.add("base");
  return [slot, guide(foundation, place.guide), ...(place.sum ? [sum(foundation, place.sum)] : [])];
}

/** The same facts for a screen reader. */
export function spoken(zone, ranks) {
  const name = zoneName(state.rules, zone);
  const top = ranks.length > 0 ? nameOf(ranks.at(-1)) : "empty";
  if (zone === "s") return `${name}: ${top}, ${state.position.stock_size} left`;
  if (!isFoundation(zone)) {
    const under = ranks.slice(0, -1).reverse().map(nameOf).join(", ");
    return `${name}: ${top}${under && `, over ${under}`}`;
  }
  const { needs, sum: question } = state.position.foundations[indexOf(zone)];
  if (needs === null) return `${name}: complete`;
  return `${name}: ${top}, needs ${isShown(ranks.length) ? nameOf(needs) : question}`;
}
