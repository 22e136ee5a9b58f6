// The page's own wording of names, numbers and options.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

export const problem = (error) => sentence(error.detail ?? error.message);

export const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

export const inWords = (number) => NUMBERS[number] ?? String(number);

export const titleOf = (name) => name.split("-").map(capital).join(" ").replace(" O ", " O'");

/** A chance in words. Rounding never turns a doubt into a certainty. */
export function percent(chance) {
  if (chance > 0.999 && chance < 1) return "over 99.9%";
  if (chance > 0 && chance < 0.01) return "under 1%";
  return `${(100 * chance).toFixed(chance > 0.99 && chance < 1 ? 1 : 0)}%`;
}

/** What the move `redeal` is called: fans are shuffled, and piles are only turned over. */
export const redealWord = (rules) => (rules.has_stock ? "redeal" : "reshuffle");

export const redealsLeft = (rules, left) =>
  `${left === 0 ? `no ${redealWord(rules)}` : counted(left, redealWord(rules))} left`;

const STARTS = {
  empty: "no cards laid out",
  laid: "first cards laid out",
  two: "first two cards laid out",
};

/** An option's title, and a phrase for one of its values. */
export function optionWords(rules, name, value) {
  const { pile_word: pile, foundation_word: foundation } = rules;
  const redeal = redealWord(rules);
  const between = `moves between ${foundation}s`;
  const words = {
    piles: ["Piles", counted(value, "pile")],
    start: ["Starting cards", STARTS[value]],
    fan: [`Cards in a ${pile}`, `${pile}s of ${value}`],
    redeals: [capital(`${redeal}s`), value === 0 ? `no ${redeal}` : counted(value, redeal)],
    redeal_fan: [`Cards in a ${pile} after a ${redeal}`, `${redeal}d into ${pile}s of ${value}`],
    transfers: [capital(between), value ? between : `no ${between}`],
  };
  const plain = name.replaceAll("_", " ");
  return words[name] ?? [capital(plain), `${plain}: ${value}`];
}

/** The options in which a game differs from the usual one of its name, as phrases. */
export function houseRules(rules) {
  if (!rules.game.startsWith(`${rules.name}:`)) return [];
  const names = rules.game.slice(rules.name.length + 1).match(/\w+(?==)/g) ?? [];
  return names
    .filter((name) => name in rules.choices)
    .map((name) => optionWords(rules, name, rules.options[name])[1]);
}

/** For a deal of PySolFC that is lost here, the verdict under PySolFC's wider rules. */
export function elsewhere({ pysolfc }) {
  return pysolfc
    ? ` With PySolFC's moves between foundations, the game is ${pysolfc.verdict}.`
    : "";
}
