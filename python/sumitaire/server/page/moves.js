// Moves as the notation writes them: "s-p1", "p2-f3", "deal" and "redeal". After a colon come
// the real cards that a move brought to light.

/** Ranks as the notation packs them, one character each. */
export const pack = (ranks) => ranks.map((rank) => "0123456789TJQK"[rank]).join("");

export const bare = (move) => move.split(":")[0];

export const withCards = (move, ranks) => `${bare(move)}:${pack(ranks)}`;

/** The zones that a move joins; none for a deal or a redeal. */
export const ends = (move) => (move.includes("-") ? bare(move).split("-") : []);

/** Whether a move ends with the name of a card turned up after it. */
export const namesTurn = (move) => move !== bare(move) && ends(move).length > 0;

/** The engine's entry for a move, if it is legal in this position. */
export const legal = (position, move) => position.moves.find((entry) => entry.move === bare(move));
