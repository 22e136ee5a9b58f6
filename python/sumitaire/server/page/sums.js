// How a child does at the sums of a game while its answers are hidden.

import { isOwnTable } from "./looks.js";
import { helping, shown, state } from "./model.js";
import { ends, legal } from "./moves.js";
import { entryOf, noteSum } from "./record.js";
import { counted } from "./words.js";
import { indexOf, isFoundation } from "./zones.js";

/** Notes a move that the player tries by hand, if it answers a sum that was not given away. */
export function trySum(move) {
  const [, to] = ends(move);
  const told = state.note?.move === move || state.note?.onMove || state.look !== null;
  if (helping() || told || !isFoundation(to) || !isOwnTable()) return;
  const { position } = shown();
  const { sum, cards } = position.foundations[indexOf(to)];
  if (sum === null) return;
  const right = legal(position, move) !== undefined;
  noteSum(state.game, `${to}.${cards.length + 1}`, sum.replace(" = ?", ""), right);
}

/** What to say of the sums at the end of a game, if any were done. */
export function sumsReport({ id }) {
  const tries = Object.values(entryOf(id)?.sums ?? {});
  if (tries.length === 0) return "";
  const missed = tries.filter(({ right }) => !right).map(({ sum }) => sum);
  const right = `${tries.length - missed.length} of ${counted(tries.length, "sum")}`;
  const unbroken = (sum) => sum.replace("-", "−").replaceAll(" ", "\u00a0");
  const list = new Intl.ListFormat("en-GB").format([...new Set(missed)].map(unbroken));
  return ` You got ${right} right the first time.${list && ` Practise ${list}.`}`;
}
