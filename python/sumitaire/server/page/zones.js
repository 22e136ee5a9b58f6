// The table as zones, named as moves name them: "s", "p1", "p2", ..., "f1", "f2", ...

export const isFoundation = (zone) => zone.startsWith("f");

export const isRedeal = (move) => move.startsWith("redeal");

/** The zones that a move joins; none for a reshuffle. */
export const ends = (move) => (isRedeal(move) ? [] : move.split("-"));

export const indexOf = (zone) => Number(zone.slice(1)) - 1;

/** Whether the game's piles are spread as fans. Deep ones read better in a column. */
export const isFanned = (rules) =>
  !rules.has_stock && rules.options.fan <= (rules.operation === null ? 4 : 6);

export function zoneName(rules, zone) {
  if (zone === "s") return "Stock";
  const foundation = rules.operation === null ? "Foundation" : "Column";
  const pile = isFanned(rules) ? "Fan" : "Pile";
  return `${isFoundation(zone) ? foundation : pile} ${indexOf(zone) + 1}`;
}

/** Each zone's ranks, bottom first. Of the stock, only the face-up card. */
export function ranksByZone(rules, position) {
  const stock = position.face_up === null ? [] : [position.face_up];
  return new Map([
    ...(rules.has_stock ? [["s", stock]] : []),
    ...position.foundations.map(({ cards }, index) => [`f${index + 1}`, cards]),
    ...position.piles.map((cards, index) => [`p${index + 1}`, cards]),
  ]);
}

/**
 * Each zone's cards as {rank, suit}. Suits are only decoration, yet a card should keep its suit
 * through undo and reload. So the moves are traced back to the deal, and suits are handed out in
 * the order in which the cards first appeared.
 */
export function cardsByZone(rules, position, moves) {
  const zones = new Map();
  for (const [zone, ranks] of ranksByZone(rules, position)) {
    zones.set(
      zone,
      ranks.map((rank) => ({ rank, suit: 0 })),
    );
  }
  const dealt = new Map([...zones].map(([zone, cards]) => [zone, [...cards]]));
  for (const move of moves.slice(moves.findLastIndex(isRedeal) + 1).reverse()) {
    const [from, to] = ends(move);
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
