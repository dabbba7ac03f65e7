// @ts-check
// Draws the box's list. Whatever has a `data-id` picks that choice, on a page that may play.

import { badge, make, typed } from "../dom.js";
import { keyed } from "./keyed.js";

/** @import { Choices } from "./types.js" */

/**
 * @param {string} id
 * @param {...(Node | string | number)} children
 * @returns {HTMLElement}
 */
export function picking(id, ...children) {
  const made = make("button", "", ...children);
  made.dataset.id = id;
  return made;
}

/** @param {Choices | null} choices */
export const selectedId = (choices) => (choices ? choices.options[choices.selected].id : null);

/**
 * @param {HTMLElement} holder
 * @param {Choices | null} choices
 * @param {(id: string, at: number) => boolean} isListed
 */
export function drawChoices(holder, choices, isListed) {
  keyed(
    holder,
    choices ? choices.options.filter(({ id }, at) => isListed(id, at)) : [],
    ({ id, label, detail }) => JSON.stringify([choices && choices.scene, id, label, detail]),
    ({ id, label, detail, seat }) => {
      const made = picking(id, make("span", "", typed(label), detail && make("small", "", typed(detail))));
      if (seat) made.prepend(Object.assign(badge(seat), { ariaHidden: true }));
      return made;
    },
    (made, { id, ticked }) => {
      made.classList.toggle("selected", id === selectedId(choices));
      if (ticked !== null) made.setAttribute("aria-pressed", String(ticked));
    },
  );
}
