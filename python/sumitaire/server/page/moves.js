// Moves as the notation writes them: "s-p1", "p2-f3", "deal" and "redeal". After a colon come
// the real cards that a move brought to light.

const LETTERS = "0123456789TJQK";

/** Ranks as the notation packs them, one character each. */
export const pack = (ranks) => ranks.map((rank) => LETTERS[rank]).join("");

/** The ranks in packed cards. Any other character is passed over. */
export const unpack = (text) =>
  [...text.toUpperCase().replaceAll("A", "1")]
    .map((letter) => LETTERS.indexOf(letter))
    .filter((rank) => rank >= 0);

export const bare = (move) => move.split(":")[0];

/** The packed cards that a move names, or "" if it names none. */
export const named = (move) => move?.split(":")[1] ?? "";

/** The move with these packed cards in place of those that it names. */
export const naming = (move, cards) => (cards ? `${bare(move)}:${cards}` : bare(move));

/** The zones that a move joins; none for a deal or a redeal. */
export const ends = (move) => (move.includes("-") ? bare(move).split("-") : []);

/** Whether a move ends with the name of a card turned up after it. */
export const namesTurn = (move) => move !== bare(move) && ends(move).length > 0;

/** The engine's entry for a move, if it is legal in this position. */
export const legal = (position, move) => position.moves.find((entry) => entry.move === bare(move));
