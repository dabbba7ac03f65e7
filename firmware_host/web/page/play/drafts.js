// @ts-check
// Unsaved boards and decks stay in the browser, so that a reload loses none of them.

/** @typedef {{ draft: unknown, name: string, openedAs: string, version: string }} Kept */

/**
 * @param {string} key
 * @returns {Kept | null}
 */
export function recallDraft(key) {
  try {
    return JSON.parse(localStorage.getItem(`draft ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {Kept | null} kept None once it is saved or discarded.
 */
export function keepDraft(key, kept) {
  try {
    if (kept) localStorage.setItem(`draft ${key}`, JSON.stringify(kept));
    else localStorage.removeItem(`draft ${key}`);
  } catch {
    // The browser has no room for it. It lasts while the page is open, and is marked as unsaved.
  }
}
