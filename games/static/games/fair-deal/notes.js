// What this browser saw and sent when it sat down to a match. docs/programmers/fair-deal.md says why.
// A note is { entropy, commitment, hosting, at, invitation?, match?, shared? }.

const PREFIX = "fair-deal:";

// Storage may be switched off or full, and then play goes on without it.
export function ifAble(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function keep(note) {
  ifAble(() => localStorage.setItem(PREFIX + note.entropy, JSON.stringify(note)));
}

// Newest first.
export function notes() {
  return (ifAble(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ifAble(() => JSON.parse(localStorage.getItem(key))))
    .filter((note) => note?.entropy)
    .sort((a, b) => b.at - a.at);
}

// Null if the club does not answer in time.
export async function ask(path) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 8000);
  try {
    const response = await fetch(path, { signal: patience.signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
