export const $ = (selector) => document.querySelector(selector);

// Strings among the children become text, never markup.
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// The board and the dial are drawn by the box, as they are for the printer.
export function showDrawing(holder, svg) {
  const parsed = svg && new DOMParser().parseFromString(svg, "image/svg+xml");
  holder.replaceChildren(...(parsed ? [parsed.documentElement] : []));
}

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // cells of a 3 by 3 grid

export function die(face) {
  const cells = [..."012345678"].map((cell) => make("i", PIPS[face].includes(cell) ? "pip" : ""));
  const made = make("span", "die", ...cells);
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", face || "unknown");
  return made;
}
