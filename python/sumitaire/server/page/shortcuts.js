// The key that stands for each zone. Zones beyond these are reached with the arrow keys.

import { indexOf, isFoundation } from "./zones.js";

const FOUNDATIONS = "QWERTYUIOFJKM";
const PILES = "1234567890";

export function keyOf(zone) {
  if (zone === "s") return "S";
  if (zone === "r") return "A";
  return (isFoundation(zone) ? FOUNDATIONS : PILES)[indexOf(zone)] ?? null;
}
