// The game as the page's address: #v=1&game=calculation&deal=7&moves=s-p1,s-f2
// docs/front-ends.md lists the fields. Links outlive releases, so a change needs a new version.

const VERSION = "1";

/** What the address holds, or null if it names no game. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("game")) return null;
  if ((fields.get("v") ?? VERSION) !== VERSION) {
    throw new Error("This link was made by a newer version of Sumitaire.");
  }
  const source = { game: fields.get("game") };
  if (fields.has("cards")) source.cards = fields.get("cards");
  else if (fields.has("deal")) source.deal = fields.get("deal");
  const line = (fields.get("moves") ?? "").split(",").filter(Boolean);
  const at = Number.parseInt(fields.get("at"), 10);
  return {
    source,
    line,
    at: at >= 0 && at < line.length ? at : line.length,
    help: fields.get("help") !== "off",
    panel: ["solution", "review"].find((name) => name === fields.get("show")) ?? null,
  };
}

const encode = (value) => encodeURIComponent(value).replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);

/** A new game gets a history entry of its own, so that Back returns to the one before. */
export function writeAddress({ source, line, at, help, panel }, { newEntry = false } = {}) {
  const fields = {
    v: VERSION,
    ...source,
    moves: line.length > 0 ? line.join(",") : null,
    at: at < line.length ? at : null,
    help: help ? null : "off",
    show: panel,
  };
  const address = Object.entries(fields)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}=${encode(value)}`)
    .join("&");
  try {
    history[newEntry ? "pushState" : "replaceState"](null, "", `#${address}`);
  } catch {
    // Safari rations history updates. The next one carries the whole game again.
  }
}
