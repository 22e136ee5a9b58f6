// A table of real cards while it is entered or corrected. A draft only counts its cards: whether
// they can lie so is for the engine to say. It is plain data, so that it can be stored.
//
//   rules, sample  the game, and any deal of it
//   underWay       whether the table may be one from the middle of a game
//   redeals        how many are left
//   places         each {kind, name, cards, room}. A foundation also has its `sequence`, its `height`
//                  and the `least` height. A place whose cards were named in play has their `moves`.
//   cursor         where the next rank goes, as {place, card}, or null
//   moves          in a correction, all the moves that were entered; otherwise null

import { named, namesTurn, naming, pack, unpack } from "./moves.js";
import { allPlaced, deckOf, without } from "./rank-pad.js";
import { capital, counted } from "./words.js";

export const placesOf = (draft, kind) => draft.places.filter((place) => place.kind === kind);

const isReshuffled = ({ rules, redeals, sample }) =>
  !rules.has_stock && redeals < sample.redeals_left;

/** Whether a first card that is met while the reserve is dealt starts its foundation. */
export const meetsStarts = ({ options }) => options.reserve > 0 && options.start === "empty";

/** A foundation's ranks. Where the deal decides its first card, they start from the one entered. */
export function sequenceOf(draft, { sequence, cards }) {
  if (!draft.rules.starts_dealt) return sequence;
  if (cards.length === 0) return [];
  const first = sequence.indexOf(cards[0]);
  return [...sequence.slice(first), ...sequence.slice(0, first)];
}

/** The cards of the deck that a place holds. Reshuffled fans hold cards that are counted already. */
export function cardsOf(draft, place) {
  if (place.kind === "foundation") return sequenceOf(draft, place).slice(0, place.height);
  return place.kind === "reshuffle" ? [] : place.cards;
}

const placed = (draft) => draft.places.flatMap((place) => cardsOf(draft, place));

export const unplaced = (draft) => without(deckOf(draft.sample), placed(draft));

/** The ranks of which more are entered than the deck has. */
export const surplus = (draft) => [...new Set(without(placed(draft), deckOf(draft.sample)))];

/** What is wrong with the count of the cards, if anything. */
export function miscount(draft) {
  const all = surplus(draft).map((rank) => allPlaced(draft.rules, deckOf(draft.sample), rank));
  const advice = "One too many is entered: tap the wrong one in a marked place.";
  return all.length > 0 ? `${all.join(". ")}. ${advice}` : "";
}

/** Which place still lacks cards, on a table that is entered as it was dealt. */
export function gap(draft) {
  const short = draft.places.find(({ cards, room }) => cards.length < room);
  if (draft.underWay || short === undefined || short.kind === "stock") return "";
  return `${short.name} needs ${counted(short.room - short.cards.length, "more card")}.`;
}

/** Puts the cursor on the first place with room, from `first` on. */
function seek(draft, first) {
  const place = draft.places.findIndex(({ cards, room }, at) => at >= first && cards.length < room);
  draft.cursor = place < 0 ? null : { place, card: draft.places[place].cards.length };
}

/** Gives the draft the piles that go with its redeals. */
export function arrange(draft) {
  const { rules, sample, underWay } = draft;
  const [deck, size] = [deckOf(sample).length, rules.options.redeal_fan];
  let rooms = sample.piles.map((cards) => (rules.has_stock && underWay ? deck : cards.length));
  if (isReshuffled(draft)) rooms = Array(Math.ceil(deck / size)).fill(size);
  const entered = placesOf(draft, "pile");
  const piles = rooms.map((room, index) => ({
    kind: "pile",
    name: `${capital(rules.pile_word)} ${index + 1}`,
    cards: entered[index]?.cards ?? [],
    room,
  }));
  const others = draft.places.filter(({ kind }) => kind !== "foundation" && kind !== "pile");
  draft.places = [...placesOf(draft, "foundation"), ...piles, ...others];
  seek(draft, 0);
}

export function emptyDraft(rules, sample, underWay) {
  const places = sample.foundations.map(({ name, sequence, cards }) => ({
    kind: "foundation",
    name: capital(name),
    cards: [],
    room: rules.starts_dealt ? 1 : 0,
    sequence,
    least: meetsStarts(rules) ? 0 : cards.length,
    height: meetsStarts(rules) ? 0 : cards.length,
  }));
  const { reserve: room = 0 } = rules.options;
  if (room > 0) places.push({ kind: "reserve", name: "Reserve", cards: [], room });
  if (sample.face_up !== null) places.push({ kind: "stock", name: "Face up", cards: [], room: 1 });
  const draft = { rules, sample, underWay, places, redeals: sample.redeals_left, moves: null };
  arrange(draft);
  return draft;
}

export const isEmpty = (draft) =>
  draft.places.every(({ cards, height, least }) => cards.length === 0 && height === least);

/** The places for the cards that were named in play. */
function* namedPlaces(moves) {
  const place = (kind, name, cards, numbers) => ({
    kind,
    name,
    cards,
    room: cards.length,
    moves: numbers,
  });
  const where = (test) => [...moves.keys()].filter((index) => test(moves[index]));
  const turns = where(namesTurn);
  const turned = turns.flatMap((index) => unpack(named(moves[index])));
  if (turns.length > 0) yield place("turned", "Turned up", turned, turns);
  for (const [count, index] of where((move) => move.startsWith("deal:")).entries()) {
    yield place("row", `Deal ${count + 1}`, unpack(named(moves[index])), [index]);
  }
  for (const [count, index] of where((move) => move.startsWith("redeal:")).entries()) {
    for (const [fan, cards] of named(moves[index]).split("/").entries()) {
      yield place("reshuffle", `Reshuffle ${count + 1}, fan ${fan + 1}`, unpack(cards), [index]);
    }
  }
}

function shapeOf(rules, { foundations, piles, reserve, redeals_left: redeals }) {
  const built = foundations.map(({ cards }) => cards.slice(Number(meetsStarts(rules))));
  return `${[...built, ...piles, reserve].map(({ length }) => length)}/${redeals}`;
}

/** A draft of every card that was entered: the position `start`, and those that `moves` name. */
export function filledDraft(rules, sample, start, moves) {
  const draft = emptyDraft(rules, sample, shapeOf(rules, start) !== shapeOf(rules, sample));
  Object.assign(draft, { redeals: start.redeals_left, moves });
  draft.places = draft.places.filter(({ kind }) => kind !== "stock");
  const stock = start.stock ?? (start.face_up === null ? [] : [start.face_up]);
  if (stock.length > 0) {
    const name = start.stock ? "Stock" : "First card";
    const kind = start.stock ? "order" : "stock";
    draft.places.push({ kind, name, cards: stock, room: stock.length });
  }
  draft.places.push(...namedPlaces(moves));
  arrange(draft);
  for (const [index, place] of placesOf(draft, "foundation").entries()) {
    const { cards } = start.foundations[index];
    Object.assign(place, { cards: cards.slice(0, place.room), height: cards.length });
  }
  for (const [index, place] of placesOf(draft, "pile").entries()) {
    place.cards = start.piles[index] ?? [];
  }
  for (const place of placesOf(draft, "reserve")) place.cards = start.reserve;
  draft.cursor = null;
  return draft;
}

/** Puts the cursor on a card of a place, or else after its last if there is room. */
export function select(draft, place, card = null) {
  const { cards, room } = draft.places[place];
  draft.cursor = { place, card: Math.max(0, Math.min(card ?? room, cards.length, room - 1)) };
}

/** Moves the cursor to the next place, or with -1 to the one before. */
export function step(draft, by) {
  const open = [...draft.places.keys()].filter((place) => draft.places[place].room > 0);
  const from = draft.cursor === null ? -1 : open.indexOf(draft.cursor.place);
  const place = from < 0 ? open.at(by > 0 ? 0 : -1) : open[from + by];
  if (place !== undefined) select(draft, place);
}

/** Puts a rank at the cursor. One too many goes in too, so that no later card is shifted. */
export function put(draft, rank) {
  if (draft.cursor === null) return;
  const { place, card } = draft.cursor;
  draft.places[place].cards[card] = rank;
  if (card + 1 < draft.places[place].room) draft.cursor = { place, card: card + 1 };
  else seek(draft, place + 1);
}

/** Takes out the card at the cursor, or else the one before it. Cards named in play stay. */
export function erase(draft) {
  if (draft.cursor === null || draft.places[draft.cursor.place].cards.length === 0) step(draft, -1);
  const { cards, moves } = draft.places[draft.cursor.place];
  if (moves !== undefined) return;
  cards.splice(Math.min(draft.cursor.card, cards.length - 1), 1);
  select(draft, draft.cursor.place);
}

/** The table as a request gives it. */
export function positionOf(draft) {
  const piles = placesOf(draft, "pile").map(({ cards }) => cards);
  // A reshuffle deals only as many fans as it has cards for.
  while (isReshuffled(draft) && piles.length > 1 && piles.at(-1).length === 0) piles.pop();
  return {
    game: draft.rules.game,
    foundations: placesOf(draft, "foundation").map((place) => ({ cards: cardsOf(draft, place) })),
    piles,
    reserve: placesOf(draft, "reserve")[0]?.cards ?? null,
    stock: placesOf(draft, "order")[0]?.cards ?? null,
    face_up: placesOf(draft, "stock")[0]?.cards[0] ?? null,
    redeals_left: draft.redeals,
  };
}

/** The moves of a correction, with the cards as they now stand. */
export const movesOf = (draft) =>
  draft.moves.map((move, index) => {
    const cards = draft.places
      .filter(({ moves }) => moves?.includes(index))
      .map(({ kind, cards, moves }) => (kind === "turned" ? [cards[moves.indexOf(index)]] : cards));
    return naming(move, cards.map(pack).join("/"));
  });
