import { load, type Position, Refusal } from "sumitaire";

const engine = await load();
const position: Position = (await engine.deal({ game: "calculation", deal: 7n })).position;
const solution = await engine.solve({ position, timeout: 1 }, new AbortController());
export const verdict: "winnable" | "unwinnable" | "unknown" = solution.verdict;
export const names: string[] = (await engine.games()).games.map((game) => game.name);
export const pile = (error: unknown) => (error instanceof Refusal ? error.place.pile : null);

// @ts-expect-error: there is no such field
await engine.solve({ game: "calculation", dael: 7 });
// @ts-expect-error: there is no such player
await engine.hint({ position, player: "me" });
