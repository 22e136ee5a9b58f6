// The table on screen, in three layers: the felt's print, the cards, and a button over each zone.
// A card keeps its element from move to move, so that CSS slides it to its new place.

import { drawCard, looks } from "./cards.js";
import { CARD_HEIGHT } from "./cells.js";
import { byId, html, prefersCalm } from "./dom.js";
import { cover, furnish, spoken } from "./furniture.js";
import { layOut } from "./layout.js";
import { planning, shown, shownRules, state } from "./model.js";
import { keyOf } from "./shortcuts.js";
import { cardsByZone, indexOf, isFoundation } from "./zones.js";

const table = byId("table");
const FLIGHT = { duration: 260, easing: "ease-out" };

/** Each zone's cards on screen, as {look, node}. */
let drawn = new Map();
/** The width of a card, in pixels. */
let scale = 1;
/** The table's width and its arrangement, when it was last drawn. */
let last = {};
const marks = new Map();
export const buttons = new Map();

export const topCard = (zone) => drawn.get(zone)?.at(-1)?.node;

function animate(node, frames, timing) {
  if (!prefersCalm()) node.animate(frames, timing);
}

/** Matches the cards wanted with those on screen. What is left over has gone back to the stock. */
function reconcile(zones) {
  const next = new Map();
  const loose = [];
  for (const zone of new Set([...drawn.keys(), ...zones.keys()])) {
    const wanted = (zones.get(zone) ?? []).map((card) => looks(shownRules(), card));
    const old = drawn.get(zone) ?? [];
    const differs = old.findIndex(({ look }, index) => look !== wanted[index]);
    if (differs >= 0) loose.push(...old.splice(differs));
    next.set(zone, old);
  }
  const arrivals = [];
  for (const [zone, cards] of zones) {
    for (const card of cards.slice(next.get(zone).length)) {
      const look = looks(shownRules(), card);
      const found = loose.findIndex((candidate) => candidate.look === look);
      const [entry] =
        found >= 0 ? loose.splice(found, 1) : [{ look, node: drawCard(shownRules(), card) }];
      next.get(zone).push(entry);
      arrivals.push({ zone, node: entry.node });
    }
  }
  for (const { node } of loose) node.remove();
  drawn = next;
  return arrivals;
}

function bringIn({ zone, node }, order, dealt) {
  if (node.isConnected) {
    const layer = 100 + Number(node.style.zIndex);
    animate(node, { zIndex: [layer, layer] }, FLIGHT);
    return;
  }
  byId("cards").append(node);
  if (dealt) {
    const from = `translate(${table.clientWidth / 2 - scale / 2}px, ${table.clientHeight}px)`;
    const timing = { duration: 420, delay: order * 14, easing: "ease-out", fill: "backwards" };
    animate(node, [{ transform: from, opacity: 0, offset: 0 }], timing);
  } else if (zone === "s") {
    animate(node, [{ transform: `${node.style.transform} scaleX(0.05)`, offset: 0 }], FLIGHT);
  }
}

function placeButtons(zones, places) {
  for (const [zone, button] of buttons) {
    if (zones.has(zone)) continue;
    button.remove();
    buttons.delete(zone);
  }
  for (const [zone, cards] of zones) {
    if (!buttons.has(zone)) {
      const attributes = { type: "button", "data-zone": zone, "aria-keyshortcuts": keyOf(zone) };
      buttons.set(zone, html("button", attributes));
      byId("zones").append(buttons.get(zone));
    }
    const ranks = cards.map(({ rank }) => rank);
    const { area, slot, sum, guide } = places.get(zone);
    const button = cover(buttons.get(zone), area);
    button.setAttribute("aria-label", spoken(zone, ranks));
    button.querySelector("[data-next]")?.remove();
    if (sum === undefined) continue;
    // What lies below a column's cards stands for its next card, and not for its last.
    const last = cards.length > 0 ? places.get(zone).spot(cards.length - 1, cards.length) : slot;
    const top = last.y + scale * CARD_HEIGHT - area.y;
    const bottom = Math.max(sum.y + sum.height, guide.y + guide.height) - area.y;
    const below = { x: 0, y: top, width: area.width, height: bottom - top };
    button.append(cover(html("span", { "data-next": true }), below));
  }
}

export function drawBoard({ dealt = false, resized = false } = {}) {
  if (state.game === null) return;
  if (dealt) {
    drawn = new Map();
    buttons.clear();
    byId("cards").replaceChildren();
    byId("zones").replaceChildren();
  }
  const rules = shownRules();
  const room = { width: table.offsetWidth, height: table.offsetHeight, tagged: planning() };
  // A long message takes room from the table. That may shrink the cards, but not rearrange them.
  const keep = resized && state.note !== null && last.width === room.width ? last.choice : null;
  const layout = layOut(rules, shown().position, { ...room, keep });
  last = { width: room.width, choice: layout.choice };
  scale = layout.card;
  table.style.setProperty("--card", scale);
  table.style.setProperty("--height", `${layout.height}px`);
  table.classList.toggle("scrolls", layout.height > room.height + 1);
  const zones = cardsByZone(rules, shown());
  const arrivals = reconcile(zones);
  for (const [zone, place] of layout.zones) {
    const cards = drawn.get(zone);
    const squared = isFoundation(zone) && !place.guide.ladder;
    for (const [index, { node }] of cards.entries()) {
      const { x, y, angle = 0 } = place.spot(index, cards.length);
      node.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg)`;
      node.style.zIndex = index + 1;
      node.classList.toggle("buried", squared && index < cards.length - 2);
      node.classList.toggle("covered", !isFoundation(zone) && index < cards.length - 1);
    }
  }
  for (const [order, arrival] of arrivals.entries()) bringIn(arrival, order, dealt);
  byId("felt").replaceChildren(
    ...[...layout.zones].flatMap(([zone, place]) => furnish(zone, place, scale)),
  );
  placeButtons(zones, layout.zones);
  for (const [name, marked] of marks) mark(name, marked);
}

export const cardAt = (zone, index) => drawn.get(zone)?.at(index)?.node;

/**
 * Gives the class `name` to these cards, and takes it from all others. Each is a zone, which
 * stands for its top card or its empty slot, or {zone, index}.
 */
export function mark(name, cards) {
  marks.set(name, cards);
  for (const node of table.querySelectorAll(`.${name}`)) node.classList.remove(name);
  for (const card of cards) {
    const { zone = card, index = -1 } = card;
    const slots = table.querySelectorAll(`[data-slot="${zone}"]`);
    (cardAt(zone, index) ?? slots[slots.length - 1])?.classList.add(name);
    table.querySelector(`[data-label="${zone}"]`)?.classList.add(name);
  }
}

/** On a table that scrolls, brings a zone's top card into view. */
export function reveal(zone) {
  if (!table.classList.contains("scrolls")) return;
  (topCard(zone) ?? buttons.get(zone))?.scrollIntoView({ block: "nearest" });
}

export function shake(zone) {
  const node = topCard(zone);
  if (node) animate(node, { translate: ["0", "-7%", "7%", "-4%", "0"] }, 320);
}

/** The zone under most of the card that is being dragged from `zone`, if any. */
export function zoneUnder(zone) {
  const card = topCard(zone).getBoundingClientRect();
  let best = { zone: null, overlap: 0 };
  for (const [other, button] of buttons) {
    const area = button.getBoundingClientRect();
    const width = Math.min(card.right, area.right) - Math.max(card.left, area.left);
    const height = Math.min(card.bottom, area.bottom) - Math.max(card.top, area.top);
    if (width > 0 && width * height > best.overlap) best = { zone: other, overlap: width * height };
  }
  return best.zone;
}

/** The won cards leap off the foundations, wheel about the middle of the table and fly home. */
export function celebrate() {
  const radius = Math.min(table.clientWidth, table.clientHeight) / 2 - scale * 0.8;
  const centre = `translate(${(table.clientWidth - scale) / 2}px, ${(table.clientHeight - scale * CARD_HEIGHT) / 2}px)`;
  const cards = [...drawn]
    .filter(([zone]) => isFoundation(zone))
    .sort(([a], [b]) => indexOf(a) - indexOf(b))
    .flatMap(([, entries]) => entries);
  for (const [index, { node }] of cards.entries()) {
    const onWheel = (turn, offset) => ({
      offset,
      zIndex: 100 + index,
      transform: `${centre} rotate(${360 * (index / cards.length - 0.5 + turn)}deg) translateY(${-radius}px)`,
    });
    const timing = { duration: 3600, delay: 300 + index * 12, easing: "ease-in-out" };
    animate(node, [onWheel(-0.25, 0.25), onWheel(0.25, 0.75)], timing);
  }
}

new ResizeObserver(() => drawBoard({ resized: true })).observe(table);
