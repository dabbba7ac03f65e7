// @ts-check

/**
 * Draws a list, and keeps the element of each key. One that was made afresh would lose a click
 * that had begun on it, and the keyboard's focus.
 * @template Item
 * @param {HTMLElement} holder
 * @param {Item[]} items
 * @param {(item: Item, at: number) => string} keyOf
 * @param {(item: Item, at: number) => HTMLElement} create
 * @param {(element: HTMLElement, item: Item, at: number) => void} [update]
 */
export function keyed(holder, items, keyOf, create, update) {
  const focused = document.activeElement;
  const before = /** @type {HTMLElement[]} */ ([...holder.children]);
  const byKey = new Map(before.map((it) => [it.dataset.key, it]));
  const after = items.map((item, at) => {
    const key = keyOf(item, at);
    const element = byKey.get(key) || create(item, at);
    byKey.delete(key);
    element.dataset.key = key;
    if (update) update(element, item, at);
    return element;
  });
  for (const it of before) if (!after.includes(it)) it.remove();
  after.forEach((it, at) => holder.children[at] === it || holder.insertBefore(it, holder.children[at] || null));
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
