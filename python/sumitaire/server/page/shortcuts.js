// The key that stands for each zone. Zones beyond these are reached with the arrow keys.

import { indexOf, isFoundation } from "./zones.js";

const FOUNDATIONS = "QWERTYUI";
const PILES = "1234567890";

export function keyOf(zone) {
  if (zone === "s") return "S";
  return (isFoundation(zone) ? FOUNDATIONS : PILES)[indexOf(zone)] ?? null;
}
