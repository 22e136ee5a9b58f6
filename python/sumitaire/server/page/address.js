// The game as the page's address: #v=1&game=calculation&deal=7&moves=s-p1,s-f2
// docs/page.md lists the fields. Links outlive releases, so a field never changes its meaning.

import { hasSums } from "./model.js";
import { pack, unpack } from "./moves.js";

const VERSION = "1";

const list = (text) => (text ?? "").split(",").filter(Boolean);

function count(text, most) {
  const number = Number.parseInt(text, 10);
  return number >= 0 && number < most ? number : most;
}

/** What the part of an address after its "#" holds, or null if it names no game. */
export function readAddress(fragment) {
  const fields = new URLSearchParams(fragment);
  if (!fields.has("game")) return null;
  if ((fields.get("v") ?? VERSION) !== VERSION) {
    throw new Error("This link was made by a newer version of Sumitaire.");
  }
  const request = { game: fields.get("game") };
  if (fields.has("cards")) request.cards = fields.get("cards");
  else if (fields.has("deal")) request.deal = fields.get("deal");
  const line = list(fields.get("moves"));
  return {
    request,
    line,
    at: count(fields.get("at"), line.length),
    unnamed: fields.get("card") === "ask",
    row: fields.has("row") ? unpack(fields.get("row")) : null,
    later: list(fields.get("later")),
    day: fields.get("day")?.match(/^\d{4}-\d\d-\d\d$/)?.[0] ?? null,
    guided: fields.get("guide") === "on",
    help: fields.get("help") !== "off",
    show: fields.get("show"),
    step: fields.has("step") ? count(fields.get("step"), line.length) : null,
  };
}

const encode = (value) => encodeURIComponent(value).replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);

/** The part of the address after its "#". The solver's moves are no part of it. */
export function writeAddress({ game, look = null, help }) {
  const { source, line = [], at = 0, unnamed, row, later = [], guided, day = null } = game;
  const review = [look, look?.under].find((each) => each?.kind === "review");
  const fields = {
    v: VERSION,
    ...source,
    // The moves come late, so that a link that is cut short loses only some of them.
    help: help || !hasSums(game.rules) ? null : "off",
    day,
    guide: guided ? "on" : null,
    moves: line.length > 0 ? line.join(",") : null,
    at: at < line.length ? at : null,
    card: unnamed ? "ask" : null,
    row: row ? pack(row) : null,
    later: later.length > 0 ? later.join(",") : null,
    show: review ? "review" : null,
    step: review && review.at !== at ? review.at : null,
  };
  return Object.entries(fields)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}=${encode(value)}`)
    .join("&");
}

/** The address of a game alone, without a look or the player's settings. */
export const gameAddress = (game) => writeAddress({ game, help: true });
