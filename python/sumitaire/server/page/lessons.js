// Guided first games: a fixed deal, and words for each of its first moves.

import { start, undo } from "./game.js";
import { state, update } from "./model.js";
import { makeMove, onThisTable } from "./moving.js";
import { inTurn } from "./requests.js";

const CALCULATION = {
  deal: "1838450",
  steps: [
    ["s-f2", "The twos count up by two, and 2 + 2 = 4. Tap the 4 on the stock, then the twos."],
    [
      "s-p4",
      "Nothing needs a king yet, so it waits on a pile. Kings go up last: keep pile 4 for them.",
    ],
    ["s-p1", "Nothing needs the queen yet either. Let it wait on pile 1."],
    ["s-f4", "The fours count up by four, and 4 + 4 = 8. Put the 8 there."],
    ["p1-f4", "8 + 4 = 12, and a queen counts 12. A pile's top card can go up at any time."],
    ["s-f4", "12 + 4 = 16 is past the king, who counts 13. Take away 13, and a 3 is left."],
  ],
  end: "The gold number shows each next card. Lay a waiting card on one that is needed later than it is. Hint helps.",
};

const CHAIN_END =
  "Finish all four columns to win. If no card fits, you may reshuffle once. Hint helps.";

const LESSONS = {
  calculation: CALCULATION,
  hopscotch: CALCULATION,
  "short-chain": {
    deal: "32125",
    steps: [
      ["p9-f1", "Column 1 starts with a 1. Tap the 1 on top of fan 9, then column 1."],
      ["p5-f1", "Its second card is an 8. Only the top card of a fan can move."],
      ["p7-f1", "Now add the last two cards: 1 + 8 = 9."],
      ["p2-f1", "8 + 9 = 17. Leave out the ten, and a 7 is next."],
      [
        "f1-f4",
        "A column's last card may move to another that needs it. Column 4 starts with a 7.",
      ],
      ["p4-f1", "Column 1 needs a 7 again, since 8 + 9 = 17. Take it from fan 4."],
    ],
    end: CHAIN_END,
  },
  "short-chain-subtraction": {
    deal: "89",
    steps: [
      ["p1-f1", "Column 1 starts with a 1. Tap the 1 on top of fan 1, then column 1."],
      ["p3-f1", "Its second card is a 2. Only the top card of a fan can move."],
      [
        "p7-f1",
        "Now take the last card from the one before it. 1 is less than 2, so borrow ten: 11 − 2 = 9.",
      ],
      ["p1-f1", "2 is less than 9, so borrow ten again: 12 − 9 = 3."],
    ],
    end: `A column's last card may also move to another that needs it. ${CHAIN_END}`,
  },
  "long-chain": {
    deal: "47498",
    steps: [
      ["p4-f1", "Column 1 starts with a 2. Tap the 2 on top of fan 4, then column 1."],
      ["p11-f1", "Its second card is a 3. Only the top card of a fan can move."],
      ["p7-f1", "Now add the last two cards: 2 + 3 = 5."],
      ["p7-f1", "3 + 5 = 8. After that comes 5 + 8 = 13. Leave out the ten, and it is a 3."],
    ],
    end: `A column's last card may also move to another that needs it. ${CHAIN_END}`,
  },
};

/** The name of a game's own guided game, if it has one. */
export const lessonFor = ({ name }) => (Object.hasOwn(LESSONS, name) ? name : null);

export async function startLesson(game) {
  await inTurn(() => start({ request: { game, deal: LESSONS[game].deal }, guided: true }));
}

/** What the guide says of the player's table, for as long as it has something to say. */
export function guidance() {
  const { guided, source, table } = state.game;
  const lesson = Object.hasOwn(LESSONS, source.game) ? LESSONS[source.game] : null;
  if (!guided || lesson === null || lesson.deal !== source.deal) return null;
  const { steps, end } = lesson;
  const made = table.moves.length;
  if (made > steps.length) return null;
  if (table.moves.some((move, index) => move !== steps[index][0])) {
    const leave = () => update({ game: { ...state.game, guided: false } });
    return {
      lead: "That is allowed too.",
      text: "Take it back to go on with the guide.",
      actions: { "Take it back": () => inTurn(undo), "Leave the guide": leave },
    };
  }
  if (made === steps.length) return { lead: "Now play on by yourself.", text: end, tone: "plain" };
  const [move, text] = steps[made];
  const actions = { "Show me": () => onThisTable(() => makeMove(move)) };
  return { lead: `Step ${made + 1} of ${steps.length}.`, text, move, actions };
}
