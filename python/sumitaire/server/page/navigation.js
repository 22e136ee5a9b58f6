// Keeps the address and the game in step: opening links, Back and Forward, and the last game.

import { readAddress, writeAddress } from "./address.js";
import { say } from "./coach.js";
import { load, tableAfter } from "./game.js";
import { anyDeal } from "./levels.js";
import { reviewOf } from "./looks.js";
import { recall, remember } from "./memory.js";
import { state, update } from "./model.js";
import { askForGame } from "./new-game.js";
import { inTurn, wasStopped } from "./requests.js";
import { counted, problem } from "./words.js";

/** Marks the history entries that this page wrote, which tells Back from a link. */
const OURS = { sumitaire: true };

let opening = new AbortController();

export function saveGame({ newEntry }) {
  remember("game", writeAddress({ game: state.game, help: state.help }));
  try {
    history[newEntry ? "pushState" : "replaceState"](OURS, "", `#${writeAddress(state)}`);
  } catch {
    // Safari rations history updates. The next one carries the whole game again.
  }
}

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

async function openLink(link, signal) {
  const { game, cut } = await load(link, signal);
  const opened = await layers(game, link);
  const note = cut && cutShort(game, cut);
  update({ ...opened, help: link.help, note }, { dealt: true });
}

function openAnyDeal(game, help, signal) {
  return openLink({ request: anyDeal(game), help }, signal);
}

/** The plain address goes on with the last game, if one is left unfinished. */
async function openLastGame(signal) {
  const help = recall("help") !== "off";
  let last = null;
  try {
    const link = readAddress(recall("game") ?? "");
    if (link !== null) last = (await load(link, signal)).game;
  } catch (error) {
    // Only a game that cannot be read is given up, not one that could not be asked about.
    if (wasStopped(error) || error.error === "offline") throw error;
  }
  if (last === null || last.table.position.is_won) {
    return openAnyDeal(last?.source.game ?? "calculation", help, signal);
  }
  const note = {
    lead: "Welcome back.",
    text: "This is your last game, as you left it.",
    actions: { "Go on": () => say(null), "New game": askForGame },
  };
  update({ game: last, look: null, help, note }, { dealt: true });
}

function open(fragment, signal) {
  const link = readAddress(fragment);
  if (link === null) return openLastGame(signal);
  if ("deal" in link.request || "cards" in link.request) return openLink(link, signal);
  return openAnyDeal(link.request.game, link.help, signal);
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
  addEventListener("popstate", (event) => {
    const dialog = document.querySelector("dialog[open]");
    dialog?.close();
    // With a dialog open, Back only closes it.
    if (dialog && event.state?.sumitaire && state.game) saveGame({ newEntry: true });
    else openAddress();
  });
}
