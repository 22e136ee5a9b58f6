// Where everything lies, measured in card widths. Every way of arranging the game is tried on
// the window at hand, and the one with the biggest cards is used.

import {
  chainCell,
  compactChainCell,
  fanCell,
  gridCell,
  PITCH,
  pileCell,
  stockCell,
  stripCell,
} from "./cells.js";
import { isFanned } from "./zones.js";

const LARGEST_CARD = 124; // pixels
/** Below this many pixels, as on a phone held sideways, foundations in strips get too small. */
const LOW_TABLE = 400;
const MARGIN = 0.12;

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// A block is {width, height, place(x, y, height)}, where `place` gives [zone, placement] pairs.
// One with a `handicap` is a last resort: its cards must be that many times bigger to be chosen.

/** Cells in rows of `columns`. Spare height is shared out, up to `stretch` times the least. */
function grid(cells, columns, stretch) {
  const rows = [];
  for (let index = 0; index < cells.length; index += columns) {
    rows.push(cells.slice(index, index + columns));
  }
  const widthOf = (row) => total(row.map((cell) => cell.width));
  const rowHeight = Math.max(...cells.map((cell) => cell.height));
  const width = Math.max(...rows.map(widthOf));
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

const beside = (left, right) => ({
  width: left.width + 0.3 + right.width,
  height: Math.max(left.height, right.height),
  most: Math.max(left.most, right.most),
  place: (x, y, height) => [
    ...left.place(x, y, height),
    ...right.place(x + left.width + 0.3, y, height),
  ],
});

function above(upper, lower, indent) {
  const width = Math.max(upper.width, lower.width + indent);
  return {
    width,
    height: upper.height + lower.height,
    most: upper.height + lower.most,
    place: (x, y, height) => [
      ...upper.place(x + (width - upper.width) / 2, y, upper.height),
      ...lower.place(
        x + (width + indent - lower.width) / 2,
        y + upper.height,
        height - upper.height,
      ),
    ],
  };
}

/** The cells of the piles. Their size depends on the rules alone, so play never shifts them. */
function pileCells(rules, position) {
  const cards = total(position.foundations.map(({ sequence }) => sequence.length));
  const count = position.piles.length;
  const dealt = Math.max(
    rules.options.fan,
    rules.options.redeals > 0 ? rules.options.redeal_fan : 0,
  );
  const depth = rules.has_stock ? Math.min(24, (0.8 * cards) / count) : cards / count - 1;
  return position.piles.map((_, index) =>
    isFanned(rules) ? fanCell(`p${index + 1}`, dealt) : pileCell(`p${index + 1}`, depth),
  );
}

function* arrangements(rules, position, low) {
  const longest = Math.max(...position.foundations.map(({ sequence }) => sequence.length));
  const foundations = (cell) => position.foundations.map((_, i) => cell(`f${i + 1}`, longest));
  const chain = rules.operation !== null;
  const stock = (width) => (rules.has_stock ? [stockCell(width)] : []);
  const across = [...stock(PITCH + 0.1), ...foundations(chain ? chainCell : gridCell)];
  const top = grid(across, across.length, chain ? 1.25 : 1);
  const compactTop = grid(
    [...stock(PITCH + 0.1), ...foundations(compactChainCell)],
    across.length,
    1,
  );
  const side = chain ? top : grid(foundations(stripCell), 1, 1.08);
  const piles = pileCells(rules, position);
  for (let columns = piles.length; columns >= 1; columns -= 1) {
    const rows = Math.ceil(piles.length / columns);
    if (Math.ceil(piles.length / rows) !== columns) continue; // the last row would be too short
    const block = grid(piles, columns, isFanned(rules) ? 1.12 : 2);
    const inLine = rules.has_stock && columns === position.foundations.length;
    const indent = inLine ? PITCH + 0.1 : 0;
    yield above(top, block, indent);
    if (chain) yield { ...above(compactTop, block, indent), handicap: 1.1 };
    if (low) yield beside(top, block);
    yield beside(side, rules.has_stock && !chain ? beside(grid(stock(PITCH), 1, 1), block) : block);
  }
}

/** The card width in pixels and each zone's placement, for a table of this many pixels. */
export function layOut(rules, position, width, height) {
  let best = null;
  for (const block of arrangements(rules, position, height < LOW_TABLE)) {
    const scale = Math.min(
      width / (block.width + 2 * MARGIN),
      height / (block.height + 2 * MARGIN),
    );
    const merit = scale / (block.handicap ?? 1);
    if (best === null || merit > best.merit) best = { block, scale, merit };
  }
  const scale = Math.max(1, Math.min(best.scale, LARGEST_CARD));
  const room = Math.max(best.block.height, Math.min(height / scale - 2 * MARGIN, best.block.most));
  const x = (width / scale - best.block.width) / 2;
  const y = MARGIN + Math.min(0.6, (height / scale - room) / 2);
  return { scale, zones: new Map(best.block.place(x, y, room)) };
}
