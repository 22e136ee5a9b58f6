// The player's record, which this browser keeps: {games, errors}, both oldest first.
// docs/page.md gives their fields. It is read anew for each change, since tabs share it.

import { gameAddress } from "./address.js";
import { recall, recallData, rememberData } from "./memory.js";

/** So many of the latest games keep their moves, and so many errors are kept to be practised. */
const WITH_MOVES = 100;
const MOST_ERRORS = 100;
const MOST_GAMES = 5000;

/** A local date, as 2027-03-01. */
export function dayOf(date = new Date()) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** Whether something is stored that this release cannot read, and so must not overwrite. */
export const isForeign = () => recall("record") !== null && !recallData("record")?.games;

export function readRecord() {
  const { games = [], errors = [] } = recallData("record") ?? {};
  return { games, errors };
}

export const clearRecord = () => rememberData("record", { games: [], errors: [] });

function change(edit) {
  if (isForeign()) return;
  const record = readRecord();
  edit(record);
  const recent = (index) => index >= record.games.length - WITH_MOVES;
  const games = record.games
    .map((entry, index) => (recent(index) ? entry : { ...entry, address: null, sums: {} }))
    .filter((entry, index) => entry.played || recent(index));
  const errors = record.errors.slice(-MOST_ERRORS);
  rememberData("record", { games: games.slice(-MOST_GAMES), errors });
}

export const entryOf = (id) => readRecord().games.find((entry) => entry.id === id);

export const entryAt = (address) =>
  readRecord().games.findLast((entry) => entry.address === address);

const blank = (id, { game, deal = null }, address) => ({
  id,
  game,
  deal,
  address,
  date: dayOf(),
  played: false,
  from: 0,
  result: "open",
  helped: false,
  daily: null,
  sums: {},
  given: null,
});

/** Starts the record. A game that was kept before there was one can then be found in it. */
export function beginRecord(link, address) {
  if (recall("record") !== null) return;
  const entry = link && { ...blank("first", link.request, address), helped: true };
  change(({ games }) => entry && games.push(entry));
}

/** Edits a game's entry, which is made if need be. A game that is won stays as it was. */
function amend(game, edit) {
  change(({ games }) => {
    let entry = games.find(({ id }) => id === game.id);
    if (entry === undefined) {
      entry = blank(game.id, game.source, gameAddress(game));
      // Help with a deal is not forgotten by starting it again.
      const same = ({ game, deal }) => deal !== null && deal === entry.deal && game === entry.game;
      entry.helped = games.some((other) => same(other) && other.helped);
      games.push(entry);
    }
    if (entry.result !== "won") edit(entry);
  });
}

/**
 * Keeps up with a game. It counts once the player has played, which `playedFrom` tells. Cards that
 * were typed in are worth finding again even before that.
 */
export function noteGame(game, playedFrom) {
  const isTypedIn = game.source.cards !== undefined && !game.visiting && !game.formerId;
  if (playedFrom === null && !isTypedIn && !entryOf(game.id)?.played) return;
  amend(game, (entry) => {
    // Moves that came with a link are not the player's own.
    if (playedFrom !== null && !entry.played)
      Object.assign(entry, { played: true, from: playedFrom });
    entry.helped ||= entry.from > 0 || game.guided;
    const [address, { position }] = [gameAddress(game), game.table];
    if (address !== entry.address) Object.assign(entry, { address, given: null, date: dayOf() });
    entry.result = position.is_won ? "won" : position.is_stuck ? "lost" : "open";
    entry.daily = game.day;
  });
}

export function noteHelp(game) {
  if (!entryOf(game.id)?.helped) amend(game, (entry) => Object.assign(entry, { helped: true }));
}

/** Notes the first try at the sum that gives one card, which `card` names. */
export function noteSum(game, card, sum, right) {
  amend(game, ({ sums }) => {
    sums[card] ??= { sum, right };
  });
}

/** The errors in the engine's review of `line`, as they are practised. */
export const errorsOf = (review, source, line) =>
  review.steps
    .filter((step) => step.mistake)
    .map(({ number, move, better, reason, cost }) => {
      const moves = line.slice(0, number - 1);
      return { source, moves, move, better, reason, cost, mastered: false };
    });

const keyOf = ({ source, moves }) => `${Object.values(source)} ${moves}`;

/** Notes the errors of the game at `address`, if it still stands there. */
export function noteErrors(id, address, found) {
  change(({ games, errors }) => {
    const entry = games.find((each) => each.id === id && each.address === address);
    if (!entry?.played) return;
    const own = found.filter(({ moves }) => moves.length >= entry.from);
    entry.given = own.reduce((sum, { cost }) => sum + cost, 0);
    const known = new Set(errors.map(keyOf));
    errors.push(...own.filter((error) => !known.has(keyOf(error))));
  });
}

export function noteMastered(error) {
  change(({ errors }) => {
    for (const each of errors) each.mastered ||= keyOf(each) === keyOf(error);
  });
}

/** The games that can be gone on with, other than the one with `id`, the latest first. */
export const unfinished = (id) =>
  readRecord()
    .games.filter((entry) => entry.id !== id && entry.result === "open" && entry.address !== null)
    .filter((entry) => entry.played || entry.deal === null || entry.id === "first")
    .reverse();

/** The games that count. The one with `id` is being played, and counts only once it has ended. */
export const countedGames = (id) =>
  readRecord().games.filter(
    (entry) => entry.played && (entry.id !== id || entry.result !== "open"),
  );

export const winsInARow = (games) =>
  games.length - 1 - games.findLastIndex(({ result }) => result !== "won");

const wonDailies = () =>
  readRecord().games.filter(({ result, daily, date }) => result === "won" && daily === date);

export const isDailyWon = (game) =>
  wonDailies().some((entry) => entry.game === game && entry.daily === dayOf());

/** On how many days running a deal of the day was won. Today may still be to come. */
export function daysInARow() {
  const days = new Set(wonDailies().map(({ daily }) => daily));
  const date = new Date();
  if (!days.has(dayOf(date))) date.setDate(date.getDate() - 1);
  let count = 0;
  for (; days.has(dayOf(date)); count += 1) date.setDate(date.getDate() - 1);
  return count;
}
