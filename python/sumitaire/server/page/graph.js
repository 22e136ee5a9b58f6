// Graphs: the chance of winning at each table of a game, and the chance given away in each game.

import { svg } from "./dom.js";
import { percent } from "./words.js";

const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);

/** The chance after each number of moves, from none on. */
export const chances = (review) => [
  review.start_chance,
  ...review.steps.map((step) => step.win_chance),
];

/**
 * Draws in the pixels of `size`, so that its text is never scaled. A move's dot stands on the
 * table from which it was played, which is the table that `visit` then shows.
 */
export function graph(review, at, size, visit) {
  const plot = { left: 36, right: size.width - 8, top: 8, bottom: size.height - 16 };
  const values = chances(review);
  const moves = Math.max(1, review.steps.length);
  const xOf = (made) => plot.left + ((plot.right - plot.left) * made) / moves;
  const yOf = (chance) => plot.bottom - (plot.bottom - plot.top) * chance;
  const dot = (kind, made, r) =>
    svg("circle", { class: kind, "data-at": made, cx: xOf(made), cy: yOf(values[made]), r });
  const points = values.map((chance, made) => `${xOf(made)},${yOf(chance)}`).join(" ");
  const lost = review.hindsight?.number ?? null;

  function click(event) {
    const x = event.clientX - event.currentTarget.getBoundingClientRect().left;
    const share = Math.min(1, Math.max(0, (x - plot.left) / (plot.right - plot.left)));
    visit(Number(event.target.dataset.at ?? Math.round(share * moves)));
  }

  const label = `Chance of winning, from ${percent(values[0])} to ${percent(values.at(-1))}`;
  const rest = (x) => `M${x} ${plot.top}H${plot.right}V${plot.bottom}H${x}Z`;
  return svg(
    "svg",
    { ...size, role: "img", "aria-label": label, click },
    lost === null ? null : svg("path", { class: "lost", d: rest(xOf(lost)) }),
    ...[0, 0.5, 1].flatMap((chance) => [
      svg("path", { class: "rule", d: `M${plot.left} ${yOf(chance)}H${plot.right}` }),
      text(plot.left - 5, yOf(chance) + 4, "end", percent(chance)),
    ]),
    text(plot.left, size.height - 3, "start", "start"),
    text(plot.right, size.height - 3, "end", `move ${review.steps.length}`),
    svg("polygon", {
      points: `${plot.left},${plot.bottom} ${points} ${plot.right},${plot.bottom}`,
    }),
    svg("polyline", { points }),
    svg("path", { class: "cursor", d: `M${xOf(at)} ${plot.top}V${plot.bottom}` }),
    lost ? dot("hindsight", lost - 1, 7) : null,
    ...review.steps
      .filter((step) => step.mistake)
      .map((step) => dot("mistake", step.number - 1, 4.5)),
    dot("now", at, 4.5),
  );
}

/** A bar for each game of the record, oldest first, as high as the points that its errors cost. */
export function givenGraph(games, size) {
  const plot = { left: 30, right: size.width - 4, top: 8, bottom: size.height - 18 };
  const points = games.map(({ given }) => Math.round(100 * given));
  const most = 20 * Math.ceil(Math.max(1, ...points) / 20);
  const pitch = (plot.right - plot.left) / games.length;
  const width = Math.min(24, 0.75 * pitch);
  const yOf = (value) => plot.bottom - ((plot.bottom - plot.top) * value) / most;
  const bar = ({ name, date, result }, index) => {
    // A game without an error still shows.
    const y = Math.min(yOf(points[index]), plot.bottom - 3);
    const box = { x: plot.left + (index + 0.5) * pitch - width / 2, y, width };
    const title = svg("title", {}, `${date}, ${name}: ${points[index]} points`);
    return svg("rect", { class: result, ...box, height: plot.bottom - y }, title);
  };
  const label = `Points of chance given away, game by game: ${points.join(", ")}`;
  return svg(
    "svg",
    { ...size, role: "img", "aria-label": label },
    ...[0, most / 2, most].flatMap((value) => [
      svg("path", { class: "rule", d: `M${plot.left} ${yOf(value)}H${plot.right}` }),
      text(plot.left - 5, yOf(value) + 4, "end", String(value)),
    ]),
    text(plot.left, size.height - 3, "start", games[0].date),
    text(plot.right, size.height - 3, "end", games.at(-1).date),
    ...games.map(bar),
  );
}
