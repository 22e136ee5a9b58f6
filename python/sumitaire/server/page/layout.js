// Where everything lies, in pixels. Every way of arranging the game is tried on the window at
// hand, and the one with the biggest cards is used. If none fits, the table scrolls.

import {
  briefCell,
  chainCell,
  compactChainCell,
  fanCell,
  gridCell,
  narrowBriefCell,
  narrowCell,
  pileCell,
  pitch,
  stockCell,
  stripCell,
} from "./cells.js";
import { hasSums } from "./model.js";
import { hasReserve, isFanned } from "./zones.js";

const SMALLEST_CARD = 34;
const LARGEST_CARD = 124;
/** The smallest with room for a rank and the plan's tags beside it. */
const SMALLEST_TAGGED = 46;
const MARGIN = 4;
/** The handicaps of the cells that show less than the others. */
const SPACE_SAVERS = new Map([
  [compactChainCell, 1.1],
  [briefCell, 1.45],
  [narrowCell, 1.25],
  [narrowBriefCell, 1.5],
]);
/** The width of "Reserve" at the least size of a label. */
const RESERVE_WIDTH = 46;
/** With more cards than these, the piles still seldom hold more. */
const MOST_WAITING = 64;

/** Whether the foundations are too many to stand in line with the stock and the piles on a phone. */
const isWide = ({ foundations }) => foundations.length > 6;

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// A block is {width, height, most, place(x, y, height)}, where `most` is the height that it can
// make use of, and `place` gives [zone, placement] pairs.

/** Cells in rows of `columns`. Spare height is shared out, up to `stretch` times the least. */
function grid(cells, columns, stretch = 1) {
  const rows = [];
  for (let index = 0; index < cells.length; index += columns) {
    rows.push(cells.slice(index, index + columns));
  }
  const widthOf = (row) => total(row.map((cell) => cell.width));
  const rowHeight = Math.max(0, ...cells.map((cell) => cell.height));
  const width = Math.max(0, ...rows.map(widthOf));
  return {
    width,
    height: rows.length * rowHeight,
    most: rows.length * rowHeight * stretch,
    place(x, y, height) {
      const each = Math.min(height / rows.length, rowHeight * stretch);
      return rows.flatMap((row, r) =>
        row.map((cell, c) => {
          const left = x + (width - widthOf(row)) / 2 + widthOf(row.slice(0, c));
          return [cell.zone, cell.place(left, y + r * each, each)];
        }),
      );
    },
  };
}

const beside = (left, right, gap) => ({
  width: left.width + gap + right.width,
  height: Math.max(left.height, right.height),
  most: Math.max(left.most, right.most),
  place: (x, y, height) => [
    ...left.place(x, y, height),
    ...right.place(x + left.width + gap, y, height),
  ],
});

/** `indent` keeps the lower block clear of the stock, where there is room. */
function above(upper, lower, indent) {
  const width = Math.max(upper.width, lower.width);
  const left = Math.min(width - lower.width, (width + indent - lower.width) / 2);
  return {
    width,
    height: upper.height + lower.height,
    most: upper.height + lower.most,
    place: (x, y, height) => [
      ...upper.place(x + (width - upper.width) / 2, y, upper.height),
      ...lower.place(x + left, y + upper.height, height - upper.height),
    ],
  };
}

// A shape is {build(card), handicap}. Its cards must be `handicap` times bigger for it to be chosen.

/** The piles' size follows from the rules, so that play shifts them only if one grows very long. */
function* pileShapes(rules, position, tagged) {
  const zones = position.piles.map((_, index) => `p${index + 1}`);
  const longest = Math.max(1, ...position.piles.map((cards) => cards.length));
  const cards = total(position.foundations.map(({ sequence }) => sequence.length));
  const { fan, redeals, redeal_fan: redealFan, reserve = 0 } = rules.options;
  const dealt = Math.max(longest, position.redeals_left < redeals ? redealFan : fan);
  const usual = Math.ceil(Math.min(24, Math.min(cards, MOST_WAITING) / zones.length));
  const depth = rules.has_stock ? Math.max(usual, reserve, 3 * Math.ceil(longest / 3)) : dealt;
  if (hasReserve(rules)) zones.push("r");
  if (zones.length === 0) yield { build: () => grid([], 1), handicap: 1 };
  for (let columns = zones.length; columns >= 1; columns -= 1) {
    const rows = Math.ceil(zones.length / columns);
    if (Math.ceil(zones.length / rows) !== columns) continue; // the last row would be too short
    const shape = (cell, stretch, handicap) => ({
      build: (card) =>
        grid(
          zones.map((zone) => cell(card, zone)),
          columns,
          stretch,
        ),
      handicap,
    });
    for (const flat of isFanned(rules) ? [false, true] : []) {
      yield shape(
        (card, zone) => fanCell(card, zone, { size: dealt, flat }),
        1.12,
        flat ? 1.15 : 1,
      );
    }
    for (const lanes of isFanned(rules) ? [] : [1, 2, 3, 4]) {
      const inLine = rules.has_stock && !isWide(position) && columns <= position.foundations.length;
      const sizes = { depth: Math.ceil(depth / lanes), lanes, tagged };
      const least = (card, zone) => (inLine ? pitch(card) : zone === "r" ? RESERVE_WIDTH : 0);
      const cell = (card, zone) => pileCell(card, zone, { ...sizes, least: least(card, zone) });
      yield shape(cell, 3, 1.25 ** (lanes - 1) * 1.2 ** (rows - 1));
    }
  }
}

function* arrangements(rules, position, tagged) {
  const longest = Math.max(...position.foundations.map(({ sequence }) => sequence.length));
  const foundations = (cell, card) =>
    position.foundations.map((_, index) => cell(card, `f${index + 1}`, longest));
  const stock = (card) => (rules.has_stock ? [stockCell(card)] : []);
  const chain = hasSums(rules);
  const tops = [];
  const plain = [gridCell, briefCell, ...(isWide(position) ? [narrowBriefCell] : [])];
  const differ = new Set(position.foundations.map(({ sequence }) => `${sequence}`)).size > 1;
  if (isWide(position) && differ) plain.push(narrowCell);
  for (const cell of chain ? [chainCell, compactChainCell] : plain) {
    for (const rows of isWide(position) ? [1, 2, 3, 4] : [1, 2, 3]) {
      const inRows = (cells) =>
        grid(cells, Math.ceil(cells.length / rows), cell === chainCell ? 1.25 : 1);
      tops.push({
        build: (card) => inRows([...stock(card), ...foundations(cell, card)]),
        alone: (card) => inRows(foundations(cell, card)),
        handicap: (SPACE_SAVERS.get(cell) ?? 1) * 1.3 ** (rows - 1),
      });
    }
  }
  for (const piles of pileShapes(rules, position, tagged)) {
    for (const top of tops) {
      const handicap = top.handicap * piles.handicap;
      const indent = (card) => (rules.has_stock ? pitch(card) : 0);
      yield { build: (card) => above(top.build(card), piles.build(card), indent(card)), handicap };
      yield {
        build: (card) => beside(top.build(card), piles.build(card), 0.3 * card),
        handicap: handicap * (chain ? 1 : 1.45),
      };
      if (!isWide(position) || !rules.has_stock) continue;
      const lower = (card) => beside(grid(stock(card), 1), piles.build(card), 0);
      yield { build: (card) => above(top.alone(card), lower(card), 0), handicap };
    }
    if (chain) continue;
    const strips = (card) => grid(foundations(stripCell, card), 1, 1.08);
    const rest = (card) => beside(grid(stock(card), 1), piles.build(card), 0.2 * card);
    yield {
      build: (card) => beside(strips(card), rest(card), 0.2 * card),
      handicap: piles.handicap,
    };
  }
}

/** The biggest card with which a shape fits; if none does, a figure below any card's. */
function biggestCard(build, smallest, { width, height }) {
  const fits = (block) => block.width <= width && block.height <= height;
  const least = build(smallest);
  if (!fits(least)) return least.width <= width ? -least.height : -1e6 - least.width;
  let [low, high] = [smallest, LARGEST_CARD];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(build(middle))) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * The width of a card, the height taken, and each zone's placement, on a table of this size.
 * `choice` tells which arrangement that is, and can be given back as `keep` to have it again.
 */
export function layOut(rules, position, { width, height, tagged, keep = null }) {
  const inner = { width: width - 2 * MARGIN, height: height - 2 * MARGIN };
  const smallest = tagged ? SMALLEST_TAGGED : SMALLEST_CARD;
  let best = null;
  for (const [choice, { build, handicap }] of [
    ...arrangements(rules, position, tagged),
  ].entries()) {
    if (keep !== null && choice !== keep) continue;
    const size = biggestCard(build, smallest, inner);
    const merit = size > 0 ? size / handicap : size * handicap ** 0.25;
    if (best === null || merit > best.merit) best = { build, size, merit, choice };
  }
  const card = Math.max(smallest, best.size);
  const block = best.build(card);
  const room = Math.max(block.height, Math.min(inner.height, block.most));
  const y = MARGIN + Math.max(0, Math.min(0.6 * card, (inner.height - room) / 2));
  const zones = new Map(block.place((width - block.width) / 2, y, room));
  return { card, zones, height: room + 2 * MARGIN, choice: best.choice };
}
