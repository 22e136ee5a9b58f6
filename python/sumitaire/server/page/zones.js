// The table as zones, named as moves name them: "s", "r", "p1", "p2", ..., "f1", "f2", ...

import { hasSums, shown, shownRules } from "./model.js";
import { bare, ends, legal } from "./moves.js";
import { capital, sentence } from "./words.js";

export const isFoundation = (zone) => zone.startsWith("f");

export const isPile = (zone) => zone.startsWith("p");

export const hasReserve = (rules) => rules.options.reserve > 0;

/** The zones of which a table has at most one. */
const SINGLE = { s: "stock", r: "reserve" };

export const indexOf = (zone) => Number(zone.slice(1)) - 1;

/** Whether the game's piles are spread as fans. Deep ones read better in a column. */
export const isFanned = (rules) =>
  !rules.has_stock && rules.options.fan <= (hasSums(rules) ? 6 : 4);

/** What a sentence calls a zone, as the engine's reasons do. */
function placeName(rules, position, zone) {
  if (zone in SINGLE) return `the ${SINGLE[zone]}`;
  if (isFoundation(zone)) return position.foundations[indexOf(zone)].name;
  return `${rules.pile_word} ${indexOf(zone) + 1}`;
}

/** A zone's label on the table. */
export const zoneName = (rules, position, zone) =>
  capital(SINGLE[zone] ?? placeName(rules, position, zone));

/** A move's card, source and target, as the table on show names them. */
function namesIn(move) {
  const [rules, { position }, [from, to]] = [shownRules(), shown(), ends(move)];
  const card = new Map(ranksByZone(rules, position)).get(from).at(-1);
  return [rules.rank_names[card], ...[from, to].map((zone) => placeName(rules, position, zone))];
}

/** A move that is legal on the table on show, as a sentence. */
export function describe(move) {
  if (ends(move).length === 0) return sentence(legal(shown().position, move).description);
  const [card, from, to] = namesIn(move);
  return `Put the ${card} from ${from} on ${to}.`;
}

/** Why the card of a move does not fit its foundation. */
export function misfit(move) {
  const [card, , to] = namesIn(move);
  const { needs } = shown().position.foundations[indexOf(ends(move)[1])];
  if (needs === null) return `No card is missing from ${to}.`;
  return `The ${card} does not fit ${to}: the ${shownRules().rank_names[needs]} comes next.`;
}

/** Each zone's ranks, bottom first. Of the stock, only the face-up card. */
function ranksByZone(rules, position) {
  const stock = position.face_up === null ? [] : [position.face_up];
  return [
    ...(rules.has_stock ? [["s", stock]] : []),
    ...position.foundations.map(({ cards }, index) => [`f${index + 1}`, cards]),
    ...position.piles.map((cards, index) => [`p${index + 1}`, cards]),
    ...(hasReserve(rules) ? [["r", position.reserve]] : []),
  ];
}

/** The single cards that moved since the last redeal, as [from, to]. */
function journeys(position, moves) {
  const since = moves.map(bare).slice(moves.map(bare).lastIndexOf("redeal") + 1);
  const piles = position.piles.map((_, index) => `p${index + 1}`);
  const all = since.flatMap((move) =>
    move === "deal" ? piles.map((pile) => ["s", pile]) : [ends(move)],
  );
  if (position.stock_size > 0 || since.length === moves.length || !since.includes("deal")) {
    return all;
  }
  // After a redeal, the last row may be short.
  const dealt = position.piles.flat().length + all.filter(([from]) => isPile(from)).length;
  const missing = (piles.length - (dealt % piles.length)) % piles.length;
  all.splice(all.findLastIndex(([from]) => from === "s") + 1 - missing, missing);
  return all;
}

/**
 * Each zone's cards as {rank, suit}. Suits are only decoration, yet a card should keep its suit
 * through undo and reload. So the moves are traced back to the deal, and suits are handed out in
 * the order in which the cards first appeared.
 */
export function cardsByZone(rules, { position, moves }) {
  const zones = new Map();
  for (const [zone, ranks] of ranksByZone(rules, position)) {
    zones.set(
      zone,
      ranks.map((rank) => ({ rank, suit: 0 })),
    );
  }
  const dealt = new Map([...zones].map(([zone, cards]) => [zone, [...cards]]));
  for (const [from, to] of journeys(position, moves).reverse()) {
    const card = dealt.get(to)?.pop();
    if (card) dealt.get(from).push(card);
  }
  const turned = (dealt.get("s") ?? []).reverse();
  dealt.delete("s");
  const seen = new Map();
  for (const card of [...[...dealt.values()].flat(), ...turned]) {
    const before = seen.get(card.rank) ?? 0;
    card.suit = (card.rank + before) % 4;
    seen.set(card.rank, before + 1);
  }
  return zones;
}

/** The cards on the table that the engine's reasons are about, as {zone, index}. */
export function cardsAbout(reasons) {
  const letters = { stock: "s", pile: "p", reserve: "r", foundation: "f" };
  return reasons
    .flatMap(({ cards }) => cards)
    .filter(({ area, depth }) => area in letters && !(depth > 1))
    .map(({ area, number, height }) => ({
      zone: `${letters[area]}${number ?? ""}`,
      index: area === "stock" || !height ? -1 : height - 1,
    }));
}
