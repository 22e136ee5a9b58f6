// node types.mjs OPENAPI.json OUT.d.ts: writes the package's types from the API's description.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const [source, target] = process.argv.slice(2);
// "Error" is taken in JavaScript.
const text = readFileSync(source, "utf8").replaceAll('/schemas/Error"', '/schemas/RefusalFields"');
const { paths, components } = JSON.parse(
  text.replaceAll("#/components/schemas/", "#/definitions/"),
);
const { Error: RefusalFields, ...schemas } = components.schemas;

// JavaScript may also give a deal number as a BigInt.
for (const [name, { properties }] of Object.entries(schemas)) {
  for (const key of ["deal", "start"]) {
    if (name.endsWith("Request") && properties[key]) properties[key].tsType = "DealNumber | null";
  }
}

// Each of a request's fields is optional, but some of them must be given. `needs` says which.
const needs = {
  PositionRequest: `(
  | { position: string | Table }
  | { game: string; deal: DealNumber | null }
  | { game: string; cards: string }
)`,
  DealRequest: `(
  | { deal: DealNumber | null }
  | { cards: string }
  | { difficulty: Grade | "any" | null }
  | { min_score: number | null }
  | { max_score: number | null }
  | { date: string }
)`,
};
for (const [name, { properties }] of Object.entries(schemas)) {
  if (name in needs || !name.endsWith("Request") || !properties.position) continue;
  for (const key of Object.keys(schemas.PositionRequest.properties)) delete properties[key];
  needs[name] = "PositionRequest";
}

const typeOf = (body) => body.content["application/json"].schema.$ref.split("/").pop();
const methods = Object.values(paths)
  .flatMap(Object.values)
  .map(({ operationId, description, requestBody, responses }) => {
    const params = requestBody
      ? `params: ${typeOf(requestBody)}`
      : "params?: Record<string, never>";
    const answer = typeOf(responses[200]);
    return `  /** ${description} */\n  ${operationId}(${params}, options?: Options): Promise<${answer}>;`;
  });

const shapes = await compile(
  { type: "object", definitions: { ...schemas, RefusalFields } },
  "Schemas",
  {
    additionalProperties: false,
    bannerComment: "",
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
  },
);

const types = shapes
  .replace(/^export interface Schemas \{\}\n/m, "")
  .replace(/( \*\n)? \* This interface was referenced by.*\n.*via the `definition`.*\n/g, "")
  .replace(/( +\*\n)? +\* @maxItems.*\n/g, "")
  .replace(/ *\/\*\*\n +\*\/\n/g, "")
  .replace(/\(([\w |]+)\) \| null/g, "$1 | null")
  .replace(/^export interface (\w+) (\{\}|\{.*?^\})/gms, (whole, name, body) =>
    name in needs ? `export type ${name} = ${needs[name]} & ${body};` : whole,
  )
  .replaceAll(" & {};", ";");

writeFileSync(
  target,
  `/** One of our deal numbers, or PySolFC's as "pysol:617". Beyond 2^53, give text or a BigInt. */
export type DealNumber = number | string | bigint;

${types}
export interface Options {
  /** Aborting it ends the search, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Engine {
${methods.join("\n")}
  /** Call a method by its name. */
  call(method: string, params?: object, options?: Options): Promise<unknown>;
  /** Cancel every search and free the workers. The engine can still be used. */
  close(): void;
}

export interface Refusal extends RefusalFields {}
/** What a call throws when the engine refuses its request. */
export class Refusal extends Error {}

/** Start an engine. */
export function load(): Promise<Engine>;
`,
);
