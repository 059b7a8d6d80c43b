// Who this browser is. The key is the secret that holds a person's seats and record.

/** Some private windows refuse storage. Then nothing is remembered past this page. */
export function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`ludo-${name}`, value);
    return localStorage.getItem(`ludo-${name}`);
  } catch {
    return value;
  }
}

export function ownKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return kept("key") || kept("key", [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}

/** A key that is not of this page's making is a program's own choice, or else cut short. */
export const isWhole = (key) => /^[0-9a-f]{48}$/.test(key);

/** Those whom this browser has been before: their nicknames, by key. */
export const formerSelves = () => JSON.parse(kept("former") ?? "{}");

export function become(key) {
  const former = formerSelves();
  if (kept("key")) former[kept("key")] = kept("name") || "your earlier self";
  kept("name", former[key] ?? "");
  delete former[key];
  kept("former", JSON.stringify(former));
  kept("key", key);
}
