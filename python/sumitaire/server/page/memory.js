// What this browser remembers between visits. docs/page.md lists the names and their formats.
// Storage can be forbidden or full, and then the page simply remembers nothing.

const VERSION = 1;

const key = (name) => `sumitaire.v1.${name}`;

export function recall(name) {
  try {
    return localStorage.getItem(key(name));
  } catch {
    return null;
  }
}

/** Stores a text, or with null forgets it. */
export function remember(name, text) {
  try {
    if (text === null) localStorage.removeItem(key(name));
    else localStorage.setItem(key(name), text);
  } catch {
    // The address still holds the game.
  }
}

/** The object stored under a name. It is null if there is none that this release can read. */
export function recallData(name) {
  try {
    const data = JSON.parse(recall(name));
    return data?.version === VERSION ? data : null;
  } catch {
    return null;
  }
}

export const rememberData = (name, data) =>
  remember(name, data && JSON.stringify({ version: VERSION, ...data }));
