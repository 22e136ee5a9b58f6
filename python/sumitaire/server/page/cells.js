// The shapes that a zone can take, in pixels, for cards that are `card` pixels wide.
// Text has a least size, so a cell does not simply scale with its cards.
//
// A cell is the room for one zone: {zone, width, height, place(x, y, height)}. `place` gives the
// `area` that can be touched, the `slot` of an empty zone, its `label`, `spot(i, count)` for each
// card, and for a foundation the `guide` to its sequence and perhaps a `sum`.

export const CARD_HEIGHT = 1.4;
/** The width of "13 − 6 = ?" at the least size of a sum. */
const SUM_WIDTH = 82;
/** The width of "Foundation 1" at the least size of a label. */
const NAME_WIDTH = 69;
const FAN_DEGREES = 8;

/** The lengths that follow from the width of a card. */
function measures(card) {
  return {
    tall: CARD_HEIGHT * card,
    gap: Math.max(4, 0.16 * card),
    label: Math.max(15, 0.24 * card),
    chip: Math.max(15, 0.26 * card),
    sum: Math.max(24, 0.4 * card),
    /** How much of a covered card must show for its index to be read. */
    index: Math.max(13, 0.27 * card),
  };
}

/** The width of a cell that holds one card and its foundation's name. */
export const pitch = (card) => Math.max(NAME_WIDTH, card + measures(card).gap);

/** One card under a label, in the middle of a cell of this width. */
function labelled(card, left, top, width, height) {
  const { gap, label } = measures(card);
  const slot = { x: left + (width - card) / 2, y: top + label };
  return {
    area: { x: left + gap / 4, y: top, width: width - gap / 2, height: height - gap / 2 },
    label: { x: left, y: top, width, height: label },
    slot,
    spot: () => slot,
  };
}

export function stockCell(card) {
  const { tall, gap, label } = measures(card);
  const [width, height] = [pitch(card), 2 * label + tall + 0.2 * card + gap];
  return {
    zone: "s",
    width,
    height,
    place: (x, y) => ({
      ...labelled(card, x, y, width, height),
      count: { x, y: y + label + tall + 0.2 * card, width, height: label },
    }),
  };
}

/** A foundation with its name and its sequence to the right, as a strip. */
export function stripCell(card, zone, length) {
  const { tall, gap, label } = measures(card);
  const columns = Math.max(4, Math.min(length, 13));
  const chip = Math.max(18, 0.35 * card);
  const guide = { width: columns * chip, height: Math.ceil(length / columns) * 1.25 * chip };
  const height = Math.max(tall, label + guide.height);
  return {
    zone,
    width: card + guide.width + 2 * gap,
    height: height + gap,
    place(left, y) {
      const slot = { x: left + gap / 2, y };
      const [x, top] = [slot.x + card + gap, y + (height - label - guide.height) / 2];
      return {
        area: { ...slot, width: card + gap + guide.width, height },
        label: { x, y: top, width: guide.width, height: label, flush: true },
        slot,
        spot: () => slot,
        guide: { ...guide, x, y: top + label, columns },
      };
    },
  };
}

/** A foundation with its sequence underneath, as a grid; if `brief`, only its next few cards. */
export function gridCell(card, zone, length, brief = false) {
  const { tall, gap, label, chip } = measures(card);
  const width = pitch(card);
  const rows = brief ? 1 : Math.ceil(length / 4);
  const guide = { width: Math.max(card, 63), height: rows * chip, columns: 4, brief };
  const height = label + tall + guide.height + 1.5 * gap;
  return {
    zone,
    width,
    height,
    place: (x, y) => ({
      ...labelled(card, x, y, width, height),
      guide: { ...guide, x: x + (width - guide.width) / 2, y: y + label + tall + gap / 2 },
    }),
  };
}

export const briefCell = (card, zone, length) => gridCell(card, zone, length, true);

/** One of many foundations: no wider than its card, under its number, and over its sequence. */
export function narrowCell(card, zone, length, brief = false) {
  const { tall, gap, label, chip } = measures(card);
  const guide = {
    width: card,
    height: (brief ? 1 : Math.ceil(length / 2)) * chip,
    columns: 2,
    brief,
  };
  const [width, height] = [card + gap, label + tall + guide.height + 1.5 * gap];
  return {
    zone,
    width,
    height,
    place(left, top) {
      const place = labelled(card, left, top, width, height);
      const { x, y } = place.slot;
      return {
        ...place,
        label: { ...place.label, short: true },
        guide: { ...guide, x, y: y + tall + gap / 2 },
      };
    },
  };
}

export const narrowBriefCell = (card, zone, length) => narrowCell(card, zone, length, true);

/** A chain's column: the cards so far, the ones to come showing below them, then the sum. */
export function chainCell(card, zone, length) {
  const { tall, gap, label, sum, index } = measures(card);
  const width = Math.max(SUM_WIDTH, 1.3 * card) + gap / 2;
  const fixed = label + tall + sum + 1.5 * gap;
  const least = Math.max(index + 3, 0.31 * card);
  return {
    zone,
    width,
    height: fixed + (length - 1) * least,
    place(left, top, room) {
      const step = Math.min(Math.max(least, 0.42 * card), (room - fixed) / (length - 1));
      const ladder = (length - 1) * step;
      const place = labelled(card, left, top, width, fixed + ladder);
      const { x, y } = place.slot;
      return {
        ...place,
        spot: (position) => ({ x, y: y + position * step }),
        guide: { x, y: y + tall, width: card, height: ladder, columns: 1, ladder: true },
        sum: { ...place.area, y: y + tall + ladder + gap / 2, height: sum },
      };
    },
  };
}

/** A chain's column where height is short: its last two cards, the sum, the sequence as a grid. */
export function compactChainCell(card, zone, length) {
  const { tall, gap, label, chip, sum, index } = measures(card);
  const width = Math.max(SUM_WIDTH, 1.4 * card) + gap / 2;
  const rows = Math.ceil(length / 5) * chip;
  const height = label + tall + sum + rows + 2 * gap;
  return {
    zone,
    width,
    height,
    place(left, top) {
      const place = labelled(card, left, top, width, height);
      const { x, y } = place.slot;
      const shift = (position, count) => (count < 2 ? 0 : position === count - 1 ? 0.55 : -0.55);
      return {
        ...place,
        spot: (position, count) => ({ x: x + shift(position, count) * index, y }),
        sum: { ...place.area, y: y + tall + gap / 2, height: sum },
        guide: { x: left + 4, y: y + tall + sum + gap, width: width - 8, height: rows, columns: 5 },
      };
    },
  };
}

/**
 * A pile with room for `depth` cards in each of `lanes`. A pile that is too long for one lane goes
 * on in the next, which lies over it and to its right. `tagged` leaves room for the plan's tags.
 */
export function pileCell(card, zone, { depth, lanes, tagged, least }) {
  const { tall, gap, label, index } = measures(card);
  const shift = tagged ? card : index + 0.08 * card;
  const width = Math.max(least, card + (lanes - 1) * shift + gap);
  const fixed = label + tall + gap;
  return {
    zone,
    width,
    height: fixed + (depth - 1) * index,
    place(left, top, room) {
      const place = labelled(card, left, top, width, room);
      const most = Math.max(depth, 1 + Math.floor((room - fixed) / index));
      function spot(position, count) {
        const used = Math.ceil(count / most);
        const each = Math.ceil(count / used);
        // The last lane is full, so that the top card is always the lowest.
        const fromTop = count - 1 - position;
        const lane = used - 1 - Math.floor(fromTop / each);
        const row = lane === 0 ? position : each - 1 - (fromTop % each);
        const step = Math.min(index + 0.07 * card, (room - fixed) / Math.max(1, each - 1));
        return { x: place.slot.x + (lane - (used - 1) / 2) * shift, y: place.slot.y + row * step };
      }
      return { ...place, spot };
    },
  };
}

/** A fan of up to `size` cards over its label. A `flat` one does not curve, and needs less room. */
export function fanCell(card, zone, { size, flat }) {
  const { tall, gap, label } = measures(card);
  const step = Math.max(10.5, (flat ? 0.26 : 0.21) * card);
  const degrees = flat ? 0 : Math.min(FAN_DEGREES, 40 / size);
  const curve = flat ? 0 : 0.085 * card;
  const width = card + 0.8 * gap + (size - 1) * (step + curve);
  const cards = tall + 0.4 * size * curve;
  return {
    zone,
    width,
    height: cards + label + gap / 2,
    place(left, top) {
      const slot = { x: left + (width - card) / 2, y: top + curve / 2 };
      function spot(position, count) {
        const offset = position - (count - 1) / 2;
        const drop = (offset * offset * step * degrees * Math.PI) / 360;
        return { x: slot.x + offset * step, y: slot.y + drop, angle: offset * degrees };
      }
      return {
        area: { x: left + gap / 4, y: top, width: width - gap / 2, height: cards + label },
        label: { x: left, y: top + cards, width, height: label },
        slot,
        spot,
      };
    },
  };
}
