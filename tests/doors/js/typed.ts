import { load, type Position, Refusal } from "sumitaire";

const engine = await load();
const position: Position = (await engine.deal({ game: "calculation", deal: 7n })).position;
const solution = await engine.solve({ position, timeout: 1 }, new AbortController());
export const verdict: "winnable" | "unwinnable" | "unknown" = solution.verdict;
export const names: string[] = (await engine.games()).games.map((game) => game.name);
export const pile = (error: unknown) => (error instanceof Refusal ? error.place.pile : null);
export const version: string = (await engine.version()).version;
export const cards = position.moves.map(({ card, target }) => target.area === "pile" && card);
const { grade } = await engine.difficulty({ position });
const today = await engine.deal({ game: "short-chain", difficulty: grade, date: "2027-03-01" });
const hint = await engine.hint({ game: "short-chain", deal: today.deal, moves: [] });

// @ts-expect-error: a position is needed
await engine.solve({});
// @ts-expect-error: a deal needs its game
await engine.solve({ deal: 7 });
// @ts-expect-error: it does not say which deal
await engine.deal({ game: "calculation" });
// @ts-expect-error: there is no such kind of reason
hint.reasons.some((reason) => reason.kind === "typo");
// @ts-expect-error: there is no such kind of loss
export const loss = solution.reason?.kind === "typo";
// @ts-expect-error: there is no such kind of refusal
export const kind = (error: Refusal) => error.kind === "typo";
// @ts-expect-error: there is no such field
await engine.solve({ game: "calculation", dael: 7 });
// @ts-expect-error: there is no such player
await engine.hint({ position, player: "me" });
