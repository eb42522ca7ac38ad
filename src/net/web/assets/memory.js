// The resume code that this tab holds. It lasts across reloads, and no other tab shares it.

const KEY = "questline.code";
const ECHO_MS = 150;

/** @type {string | null} */
let held = null;
const tabs = new BroadcastChannel(KEY);

/**
 * Picks up the code from before a reload. "Duplicate tab" copies it too, so the other tabs are
 * asked first: if one holds the same code, this tab is a new player.
 * @returns {Promise<void>}
 */
export async function recall() {
  let stored = withStorage((storage) => storage.getItem(KEY));
  tabs.onmessage = ({ data }) => {
    if (held && data.ask === held) tabs.postMessage({ taken: held });
    if (data.taken === stored) stored = null;
  };
  if (stored) {
    tabs.postMessage({ ask: stored });
    await new Promise((resolve) => setTimeout(resolve, ECHO_MS));
  }
  remember(stored ?? null);
}

/** @returns {string | null} */
export function code() {
  return held;
}

/** @param {string | null} code `null` forgets the player. */
export function remember(code) {
  held = code;
  withStorage((storage) => (code ? storage.setItem(KEY, code) : storage.removeItem(KEY)));
}

/**
 * A locked-down browser refuses storage. Then the code lasts only until a reload.
 * @template Result
 * @param {(storage: Storage) => Result} use
 * @returns {Result | null}
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
