// Card faces, drawn on a grid of 100 by 140.

import { html, svg } from "./dom.js";
import { hasSums } from "./model.js";

/** Club, heart, spade and diamond outlines, 20 wide about the origin. Red ones are odd. */
const SUITS = [
  "M0-10a4.7 4.7 0 0 1 3.5 7.8A4.7 4.7 0 1 1 1 3.8Q1.3 8 3.5 10h-7Q-1.3 8-1 3.8A4.7 4.7 0 1 1-3.5-2.2A4.7 4.7 0 0 1 0-10Z",
  "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-10.5-2-11.5 0-5.5C2-11.5 9.5-10.5 9.5-4.5C9.5 1 3 5 0 10Z",
  "M0-10.5C3-6 9-3 9 2C9 7 3 8 1 4Q1.3 8 3.5 10h-7Q-1.3 8-1 4C-3 8-9 7-9 2C-9-3-3-6 0-10.5Z",
  "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z",
];

/** For each rank up to ten: the heights of the pips in the two side rows, and in the middle. */
const PIPS = {
  2: { sides: [], middle: [36, 104] },
  3: { sides: [], middle: [36, 70, 104] },
  4: { sides: [32, 108], middle: [] },
  5: { sides: [32, 108], middle: [70] },
  6: { sides: [32, 70, 108], middle: [] },
  7: { sides: [30, 70, 110], middle: [50] },
  8: { sides: [30, 70, 110], middle: [50, 90] },
  9: { sides: [26, 54, 86, 114], middle: [70] },
  10: { sides: [23, 57, 83, 117], middle: [40, 100] },
};

/** The upper half of each court card, as [class, outline] from back to front. */
const ROBE = [
  ["robe", "M28 70V63Q30 54 43 52H57Q70 54 72 63V70Z"],
  ["gold", "M41 52L50 63L59 52L63 53.500L50 69L37 53.500Z"],
];
const HEAD = [
  ["skin", "M42 32H58V43Q58 53 50 53T42 43Z"],
  ["line", "M45 40h2.500M52.500 40h2.500M50 41v3.500M48 48q2 1 4 0"],
];
const COURT = {
  11: [
    ["hair", "M40 31H60Q63 42 61 48H39Q37 42 40 31Z"],
    ...ROBE,
    ...HEAD,
    ["gold", "M54 28Q57 17 69 17Q67 27 57 30Z"],
    ["robe", "M36 33Q36 23 51 24Q63 25 62 34Z"],
  ],
  12: [
    ["hair", "M41 31H59Q64 42 66 57H34Q36 42 41 31Z"],
    ...ROBE,
    ...HEAD,
    ["gold", "M41 34L38 25Q43 29 45 28L50 20L55 28Q57 29 62 25L59 34Q50 31 41 34Z"],
  ],
  13: [
    ["silver", "M40 32H60Q64 44 62 52H38Q36 44 40 32Z"],
    ...ROBE,
    ...HEAD,
    ["silver", "M42 44Q46 47 50 45.500Q54 47 58 44Q58 55 50 60Q42 55 42 44Z"],
    ["gold", "M40 34L37 19L44 26L50 17L56 26L63 19L60 34Z"],
  ],
};

const upsideDown = (...shapes) => svg("g", { transform: "rotate(180 50 70)" }, ...shapes);

const bothWays = (draw) => [...draw(), upsideDown(...draw())];

const pip = (suit, x, y, size) =>
  svg("path", {
    d: SUITS[suit],
    transform: `translate(${x} ${y}) scale(${size} ${y > 70 ? -size : size})`,
  });

function corner(name) {
  const squeeze = name.length > 1 ? { textLength: 23, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { class: "index", x: 14.5, y: 4, dy: "0.78em", ...squeeze }, name);
}

function middle(rank, suit) {
  if (rank in COURT) {
    return [
      svg("rect", { class: "frame", x: 28, y: 13, width: 44, height: 114, rx: 3 }),
      ...bothWays(() => COURT[rank].map(([paint, d]) => svg("path", { class: paint, d }))),
    ];
  }
  if (!(rank in PIPS)) return rank === 1 ? [pip(suit, 50, 70, 2.3)] : [];
  const size = rank > 3 ? 0.88 : 1.1;
  return [
    ...PIPS[rank].sides.flatMap((y) => [pip(suit, 38, y, size), pip(suit, 62, y, size)]),
    ...PIPS[rank].middle.map((y) => pip(suit, 50, y, size)),
  ];
}

const playingFace = (name, rank, suit) => [
  ...middle(rank, suit),
  ...bothWays(() => [corner(name), pip(suit, 14.5, 41, 0.62)]),
];

/** A big number over that many beads, in fives, to count on. */
function numberFace(name, rank) {
  const rows = rank > 10 ? [104, 115, 126] : [109, 122];
  const squeeze = name.length > 1 ? { textLength: 70, lengthAdjust: "spacingAndGlyphs" } : {};
  const beads = Array.from({ length: 5 * rows.length }, (_, index) =>
    svg("circle", {
      class: index < rank ? "bead" : "bead hollow",
      cx: 24 + 13 * (index % 5),
      cy: rows[Math.floor(index / 5)],
      r: 4.6,
    }),
  );
  return [
    svg("rect", { class: "wash", x: 9, y: 33, width: 82, height: 99, rx: 7 }),
    corner(name),
    svg("text", { class: "digit", x: 50, y: rank > 10 ? 88 : 92, ...squeeze }, name),
    ...beads,
  ];
}

export function drawCard(rules, { rank, suit }) {
  const name = rules.rank_names[rank];
  const numbers = hasSums(rules);
  const colour = numbers ? `digit-${rank % 10}` : ["black", "red"][suit % 2];
  const face = numbers ? numberFace(name, rank) : playingFace(name, rank, suit);
  return html("div", { class: `card ${colour}` }, svg("svg", { viewBox: "0 0 100 140" }, ...face));
}

/** Cards with equal looks can stand in for each other. */
export const looks = (rules, { rank, suit }) => (hasSums(rules) ? rank : rank * 4 + suit);
