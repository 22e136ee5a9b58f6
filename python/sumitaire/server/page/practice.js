// "Practise my errors": a look at each table where the player went wrong, which asks for a move.
// Besides what every look has, it has its own `rules`, the `errors`, the `index` of this one, how
// many were `right` at the first try, and whether this one has been `tried`.

import { say } from "./coach.js";
import { tableAfter } from "./game.js";
import { closeLook } from "./looks.js";
import { here, state, update, whileShown } from "./model.js";
import { bare } from "./moves.js";
import { onThisTable } from "./moving.js";
import { noteMastered } from "./record.js";
import { ask } from "./requests.js";
import { counted, sentence } from "./words.js";
import { cardsAbout, describe } from "./zones.js";

/** A move that comes this close to the best one's chance is as good. */
const AS_GOOD = 0.01;

export async function practise(errors, index = 0, right = 0) {
  const { source, moves } = errors[index];
  const [{ rules }, table] = await Promise.all([ask("deal", source), tableAfter(source, moves)]);
  const place = { line: moves, from: moves.length, at: moves.length, table, under: null };
  const look = { kind: "practice", ...place, rules, errors, index, right, tried: false };
  update({ look }, { dealt: true });
}

function goOn() {
  const { errors, index, right } = state.look;
  if (index + 1 < errors.length) return practise(errors, index + 1, right);
  closeLook();
  const text = `You put ${right} of ${counted(errors.length, "error")} right at the first try.`;
  say({ lead: "Practice is over.", text, actions: { "Go on": () => say(null) } });
}

function onward() {
  const { errors, index } = state.look;
  return { [index + 1 < errors.length ? "Next error" : "Finish"]: () => onThisTable(goOn) };
}

/** Only the first try at an error counts. */
function tried(right) {
  const { look } = state;
  if (right && !look.tried) {
    look.right += 1;
    noteMastered(look.errors[look.index]);
  }
  look.tried = true;
}

const showing = { "Show the answer": () => onThisTable(showAnswer) };

const inTheGame = (error) =>
  `In your game: ${describe(error.move)} ${sentence(error.reason)}`.replace(": Put", ", you put");

export async function showAnswer() {
  const error = state.look.errors[state.look.index];
  const advice = await ask("hint", here(), whileShown());
  const why = advice.move === error.better ? `${sentence(advice.reason)} ` : "";
  tried(false);
  const [lead, text] = [describe(error.better), why + inTheGame(error)];
  say({ lead, text, move: error.better, actions: onward() });
}

/** Takes a legal move as the player's answer. It is explained, and not played. */
export async function answer(move) {
  const error = state.look.errors[state.look.index];
  const advice = await ask("hint", here(), whileShown());
  const other = advice.alternatives.find((each) => each.move === move);
  const again = move === bare(error.move);
  const close = other === undefined || advice.win_chance - other.win_chance < AS_GOOD;
  const right = move === error.better || (close && !again);
  tried(right);
  if (right) {
    const text = other ? inTheGame(error) : `${sentence(advice.reason)} ${inTheGame(error)}`;
    return say({ lead: "Right.", text, move, actions: onward() });
  }
  say({
    lead: again ? "That was your error." : "There is a better move.",
    text: `${sentence(again ? error.reason : other.reason)} Try again.`,
    about: cardsAbout(other?.reasons ?? []),
    tone: "bad",
    actions: { ...showing, ...onward() },
  });
}

export function practiceSpeech() {
  const { errors, index } = state.look;
  return {
    lead: `Error ${index + 1} of ${errors.length}.`,
    text: "You went wrong here. Make a better move.",
    actions: { ...showing, "Back to my game": closeLook },
  };
}
