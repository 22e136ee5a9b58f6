// What this browser remembers between visits: "game", the last address, and "help", the switch.
// Storage can be forbidden or full, and then the page simply remembers nothing.

const key = (name) => `sumitaire.v1.${name}`;

export function recall(name) {
  try {
    return localStorage.getItem(key(name));
  } catch {
    return null;
  }
}

export function remember(name, text) {
  try {
    localStorage.setItem(key(name), text);
  } catch {
    // The address still holds the game.
  }
}
