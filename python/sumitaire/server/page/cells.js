// The shapes that a zone can take, measured in card widths.
//
// A cell is the room for one zone: {zone, width, height, place(x, y, height)}. `place` gives the
// area that can be touched, the slot of an empty zone, and `spot(i, count)` for each card.

export const CARD_HEIGHT = 1.4;
export const PITCH = 1.16;
const ROW = CARD_HEIGHT + 0.24;
/** How much of a covered card shows: enough for its index. */
const STEP = 0.31;
const FAN_STEP = 0.21;
const FAN_DEGREES = 8;
const SUM_HEIGHT = 0.42;

function stack(x, y, width = 1, height = CARD_HEIGHT) {
  return { area: { x, y, width, height }, slot: { x, y }, spot: () => ({ x, y }) };
}

export const stockCell = (width) => ({
  zone: "s",
  width,
  height: ROW + 0.3,
  place: (x, y) => stack(x + 0.08, y),
});

/** A foundation with its sequence to the right, as a strip. */
export function stripCell(zone, length) {
  const columns = Math.max(2, Math.min(length, 13));
  const chip = 0.35;
  const height = Math.ceil(length / columns) * 0.44;
  const width = 1.14 + columns * chip;
  return {
    zone,
    width: width + 0.2,
    height: Math.max(ROW, height + 0.2),
    place: (x, y) => ({
      ...stack(x + 0.08, y, width),
      guide: {
        x: x + 1.22,
        y: y + Math.max(0, (CARD_HEIGHT - height) / 2),
        width: columns * chip,
        height,
        columns,
      },
    }),
  };
}

/** A foundation with its sequence underneath, as a grid. */
export function gridCell(zone, length) {
  const height = Math.ceil(length / 4) * 0.27;
  return {
    zone,
    width: PITCH,
    height: ROW + height + 0.1,
    place: (x, y) => ({
      ...stack(x + 0.08, y, 1, CARD_HEIGHT + 0.07 + height),
      guide: { x: x + 0.08, y: y + CARD_HEIGHT + 0.07, width: 1, height, columns: 4 },
    }),
  };
}

/** A chain's column: the cards so far, the ones to come showing below them, then the sum. */
export function chainCell(zone, length) {
  const least = CARD_HEIGHT + (length - 1) * STEP;
  return {
    zone,
    width: 1.34,
    height: least + SUM_HEIGHT + 0.3,
    place(left, y, room) {
      const x = left + 0.17;
      const step = Math.min(0.42, (room - SUM_HEIGHT - 0.3 - CARD_HEIGHT) / (length - 1));
      const height = CARD_HEIGHT + (length - 1) * step;
      return {
        ...stack(x, y, 1, height),
        spot: (index) => ({ x, y: y + index * step }),
        guide: { x, y: y + CARD_HEIGHT, width: 1, height: height - CARD_HEIGHT, columns: 1 },
        sum: { x: left + 0.03, y: y + height + 0.07, width: 1.28, height: SUM_HEIGHT - 0.06 },
      };
    },
  };
}

/** A chain's column where height is short: its last two cards, the sum, the sequence as a grid. */
export function compactChainCell(zone, length) {
  const cards = CARD_HEIGHT + STEP;
  const height = Math.ceil(length / 5) * 0.28;
  return {
    zone,
    width: 1.6,
    height: cards + SUM_HEIGHT + height + 0.36,
    place(left, y) {
      const x = left + 0.3;
      const below = { x: left + 0.08, width: 1.44 };
      return {
        ...stack(x, y, 1, cards),
        spot: (index, count) => ({ x, y: y + (index > 0 && index === count - 1 ? STEP : 0) }),
        sum: { ...below, y: y + cards + 0.07, height: SUM_HEIGHT - 0.06 },
        guide: { ...below, y: y + cards + SUM_HEIGHT + 0.08, height, columns: 5 },
      };
    },
  };
}

export function pileCell(zone, depth) {
  return {
    zone,
    width: PITCH,
    height: ROW + depth * STEP,
    place(left, y, room) {
      const x = left + 0.08;
      const spot = (index, count) => ({
        x,
        y: y + index * Math.min(STEP + 0.03, (room - ROW) / Math.max(1, count - 1)),
      });
      return { ...stack(x, y, 1, room - 0.2), spot };
    },
  };
}

export function fanCell(zone, size) {
  const width = 1.18 + (size - 1) * (FAN_STEP + 0.085);
  const degrees = Math.min(FAN_DEGREES, 40 / size);
  return {
    zone,
    width,
    height: ROW + 0.04 * size,
    place(left, top) {
      const x = left + (width - 1) / 2;
      const y = top + 0.04;
      const spot = (index, count) => {
        const offset = index - (count - 1) / 2;
        const drop = (offset * offset * FAN_STEP * degrees * Math.PI) / 360;
        return { x: x + offset * FAN_STEP, y: y + drop, angle: offset * degrees };
      };
      const area = { x: left + 0.04, y: top - 0.04, width: width - 0.08, height: ROW };
      return { area, slot: { x, y }, spot };
    },
  };
}
