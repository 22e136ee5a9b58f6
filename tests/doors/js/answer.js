// Answers the JSON-RPC lines on standard input, all at once, with the package.

import { readFileSync } from "node:fs";
import { load } from "sumitaire";

const engine = await load();
const answers = readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .map(JSON.parse)
  .map(({ method, params }) => engine[method](params).catch(({ name: _, ...fields }) => fields));
console.log(JSON.stringify(await Promise.all(answers)));
