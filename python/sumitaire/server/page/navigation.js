// Keeps the address and the game in step: opening links, Back and Forward, and the last game.

import { gameAddress, readAddress, writeAddress } from "./address.js";
import { say } from "./coach.js";
import { load, start, tableAfter } from "./game.js";
import { anyDeal, atUsualLevel } from "./levels.js";
import { reviewOf } from "./looks.js";
import { recall, remember } from "./memory.js";
import { state, update } from "./model.js";
import { askForGame, dailyAction } from "./new-game.js";
import { beginRecord, entryAt, entryOf, unfinished } from "./record.js";
import { inTurn, wasStopped } from "./requests.js";
import { resumeTable } from "./table-editor.js";
import { counted, problem } from "./words.js";

let opening = new AbortController();

/** A history entry that this page wrote says so, which tells Back and a reload from a link. */
const isOurs = () => history.state?.sumitaire === true;

export function saveGame({ newEntry }) {
  const { game } = state;
  if (!game.visiting) remember("game", gameAddress(game));
  try {
    const entry = { sumitaire: true, id: game.id };
    history[newEntry ? "pushState" : "replaceState"](entry, "", `#${writeAddress(state)}`);
  } catch {
    // Safari rations history updates. The next one carries the whole game again.
  }
}

/** A link's game in the spelling by which the record finds it. */
const addressOf = (link) => gameAddress({ ...link, source: link.request });

/** The game that the plain address goes on with, as a link. */
function lastGame() {
  try {
    const link = readAddress(recall("game") ?? "");
    return link && { ...link, id: entryAt(addressOf(link))?.id };
  } catch {
    return null;
  }
}

const isBegun = (link) => link !== null && (link.line.length > 0 || "cards" in link.request);

/** Whether opening a link would push aside a game that the player has not finished. */
function displaces(link) {
  const last = lastGame();
  if (!isBegun(last) || addressOf(last) === addressOf(link)) return false;
  return entryOf(last.id)?.result !== "won" && !entryOf(link.id)?.played;
}

/** Goes on with a game of the record. */
export const resume = ({ id, address }) => inTurn(() => start({ ...readAddress(address), id }));

export const backToLastGame = () => inTurn(() => start(lastGame()));

/** The game and the look that a link asks for. */
async function layers(game, { show, step }) {
  if (show === "review" && game.line.length > 0) {
    return { game, look: await reviewOf(game, step ?? game.at) };
  }
  if (show !== "solution" || game.at === game.line.length) return { game, look: null };
  // In such a link, the moves after `at` are the solver's.
  const { line, at } = game;
  const table = await tableAfter(game.source, line.slice(0, at));
  const look = { kind: "solution", line, from: at, at, table, under: null };
  return { game: { ...game, line: table.moves }, look };
}

const cutShort = (game, cut) => ({
  lead: "This link is cut short or damaged.",
  text: `It opens with the ${counted(game.line.length, "move")} that could be read. ${problem(cut)}`,
  tone: "bad",
});

const linkLacks = (what, instead) => ({
  lead: `This link names no ${what}.`,
  text: `It may be cut short. ${instead}`,
  actions: { "Go on": () => say(null) },
});

async function openLink(link, signal, note = null) {
  const { game, cut } = await load({ ...link, visiting: displaces(link) }, signal);
  const opened = await layers(game, link);
  update({ ...opened, note: cut ? cutShort(game, cut) : note }, { dealt: true });
}

function openAnyDeal(game, signal, note) {
  const search = (level) => openLink({ request: anyDeal(game, level) }, signal, note);
  return atUsualLevel(game, search, signal);
}

function welcome(game) {
  const [other] = unfinished(game.id);
  const actions = { "Go on": () => say(null), "New game": askForGame };
  if (other) actions["My other game"] = () => resume(other);
  else Object.assign(actions, dailyAction(game));
  return { lead: "Welcome back.", text: "This is your last game, as you left it.", actions };
}

/** The plain address goes on with the last game, if one is left unfinished. */
async function openLastGame(signal, note) {
  const link = lastGame();
  let last = null;
  try {
    if (link !== null) last = (await load(link, signal)).game;
  } catch (error) {
    // Only a game that cannot be read is given up, not one that could not be asked about.
    if (wasStopped(error) || error.error === "offline") throw error;
  }
  if (last === null || last.table.position.is_won) {
    return openAnyDeal(last?.source.game ?? "calculation", signal, note);
  }
  update({ game: last, look: null, note: note ?? welcome(last) }, { dealt: true });
}

/** A link can switch the answers off. Only the switch brings them back. */
function settleHelp(link) {
  const off = link === null ? recall("help") === null && lastGame()?.help === false : !link.help;
  if (off && (!isOurs() || recall("help") === null)) remember("help", "off");
  const stored = recall("help");
  state.help = stored === null ? state.help && !off : stored !== "off";
}

async function open(fragment, signal) {
  const link = readAddress(fragment);
  const resumes = isOurs() || fragment === "";
  settleHelp(link);
  if (link === null) {
    await openLastGame(signal, fragment ? linkLacks("game", "Here is one of your own.") : null);
  } else if ("deal" in link.request || "cards" in link.request) {
    await openLink({ ...link, id: history.state?.id ?? entryAt(addressOf(link))?.id }, signal);
  } else {
    await openAnyDeal(link.request.game, signal, linkLacks("deal", "Here is one at random."));
  }
  if (resumes) resumeTable();
}

export async function openAddress() {
  opening.abort();
  opening = new AbortController();
  const [fragment, { signal }] = [location.hash.slice(1), opening];
  try {
    await inTurn(() => open(fragment, signal));
  } catch (error) {
    if (signal.aborted) return;
    const unanswered = wasStopped(error) || error.error === "offline";
    say({
      lead: "This game cannot be opened.",
      text: wasStopped(error) ? "No answer came." : problem(error),
      tone: "bad",
      actions: unanswered ? { "Try again": openAddress } : { "New game": askForGame },
    });
  }
}

export function listenToHistory() {
  const last = lastGame();
  beginRecord(isBegun(last) ? last : null, last && addressOf(last));
  addEventListener("popstate", () => {
    const dialog = document.querySelector("dialog[open]");
    dialog?.close();
    // With a dialog open, Back only closes it.
    if (dialog && isOurs() && state.game) saveGame({ newEntry: true });
    else openAddress();
  });
}
