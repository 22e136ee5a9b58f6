import * as sumitaire from "sumitaire";
import { check } from "./checks.js";

globalThis.outcome = await check(sumitaire);
console.log(JSON.stringify(globalThis.outcome));
