import { say, state } from "./parts.js";

const NOTICE_MS = 6000;
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // cells of a 3 by 3 grid

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

// Strings among the children become text, never markup. Those that are null or false are left out.
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export const button = (className, onclick, ...children) =>
  Object.assign(make("button", className, ...children), { type: "button", onclick });

// `options` are pairs of a value and its label.
export function select(options, value, onchange) {
  const made = make("select", "", ...options.map(([id, label]) => new Option(label, id)));
  return Object.assign(made, { value, onchange: () => onchange && onchange(made.value) });
}

// Words that someone typed, which may run from right to left.
export const typed = (words) => make("bdi", "", words);

// The board and the dial are drawn by the box, as they are for the printer.
export function showDrawing(holder, svg) {
  const parsed = svg && new DOMParser().parseFromString(svg, "image/svg+xml");
  holder.replaceChildren(...(parsed ? [parsed.documentElement] : []));
}

export function die(face) {
  const cells = [..."012345678"].map((cell) => make("i", PIPS[face].includes(cell) ? "pip" : ""));
  const made = make("span", "die", ...cells);
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", face || say("unknown_die"));
  return made;
}

export function badge({ number, colour }) {
  const made = make("span", "badge", number);
  made.style.background = colour;
  return made;
}

export function openDialog(dialog) {
  if (!dialog.open) dialog.showModal();
  notify();
}

// Ask before something is lost. Each answer is its label and what it does.
export function confirm(question, yes, no = [say("back")]) {
  $("#question").textContent = question;
  for (const [answer, [label, act]] of [[$("#agree"), yes], [$("#decline"), no]]) {
    answer.textContent = label;
    answer.onclick = () => {
      $("#confirm").close();
      notify();
      if (act) act();
    };
  }
  openDialog($("#confirm"));
}

let noticeTimer;

// Say what went wrong, beside the control that asked. With no words, take that back.
export function notify(words = "", control) {
  const [notice, dialog] = [$("#notice"), $$("dialog[open]").pop()];
  const lost = typeof state.lost === "string" ? `${state.lost || say("out_of_reach")} ${say("trying_again")}` : "";
  if (notice.parentNode !== (dialog || document.body)) (dialog || document.body).append(notice);
  if (notice.textContent !== (words || lost)) notice.textContent = words || lost;
  const { top, bottom, height } = words && control ? control.getBoundingClientRect() : {};
  const isBeside = height > 0 && top >= 0 && bottom <= innerHeight;
  const isBelow = isBeside && top + bottom < innerHeight;
  notice.style.top = isBelow ? `${bottom + 8}px` : "";
  notice.style.bottom = isBelow ? "auto" : isBeside ? `${innerHeight - top + 8}px` : "";
  clearTimeout(noticeTimer);
  if (words && !dialog) noticeTimer = setTimeout(() => notify(), NOTICE_MS);
}
