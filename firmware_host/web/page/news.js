// The one thing to look at, and the choices that go with it.

import { $, $$, badge, button, die, make, typed } from "./dom.js";
import { act } from "./pairing.js";
import { show, state } from "./parts.js";
import { hasTab, openDesk } from "./setup.js";

const GLANCE_MS = 300; // a click this soon after a new question was meant for the one before
const SIZES = [1.9, 1.65, 1.4, 1.2, 1]; // rem

let asked = null; // the scene whose choices are on show
let glancing = null;

export function choose(index, scene = asked) {
  if (!glancing) act("choose", { index, scene });
}

// On the first menu, the form that starts a game stands in for the list's games.
export const entryFor = (game) => state.choices?.options.findIndex(({ id }) => id === `game ${game}`) ?? -1;

show("news", ({ news }) => {
  const { title, dice = [], tumbling, card, lines = [], rows = [], notes = [], question } = news ?? {};
  const faces = dice.map((face, at) => die(tumbling ? 5 - (at % 5) : face));
  const paragraphs = (all) => all.map((line) => make("p", "", line));
  const row = ([name, figure]) => make("p", "", typed(name), make("b", "", figure));
  const blocks = [
    title && make("h3", "", title),
    faces.length && make("div", tumbling ? "dice tumbling" : "dice", ...faces),
    card && Object.assign(make("p", "card", card), { dir: "auto" }),
    rows.length && make("div", "rows", ...rows.map(row)),
    lines.length && make("div", "lines", ...paragraphs(lines)),
    notes.length && make("div", "notes", ...paragraphs(notes)),
    question && make("p", "question", question),
  ];
  $("#told").replaceChildren(...blocks.filter(Boolean));
  $("#told").classList.toggle("result", !title && !question);
});

function choiceButton({ id, label, detail, ticked, seat }, index, { scene, selected }) {
  const words = make("span", "", typed(label), detail && make("small", "", typed(detail)));
  // The page has better ways to do these than the box's own lists.
  const pick = () => (hasTab(id) && state.may_play ? glancing || openDesk(id) : choose(index, scene));
  const made = button(index === selected ? "selected" : "", pick, words);
  if (seat) made.prepend(Object.assign(badge(seat), { ariaHidden: true }));
  if (ticked !== null) made.setAttribute("aria-pressed", ticked);
  made.dataset.id = id;
  return made;
}

function markGlancing() {
  for (const choice of $$(".choices button")) choice.setAttribute("aria-disabled", Boolean(glancing));
}

show("choices offers may_play", ({ choices, offers, may_play }) => {
  const focused = document.activeElement.closest(".choices button")?.dataset.id;
  const inForm = Object.keys(may_play ? (offers?.games ?? {}) : {}).map(entryFor);
  const hasForm = inForm.some((index) => index >= 0);
  const all = (choices?.options ?? []).map((option, index) => choiceButton(option, index, choices));
  const first = hasForm ? all.slice(0, Math.min(...inForm)) : [];
  $("#resume").replaceChildren(...first);
  $("#choices").replaceChildren(...all.filter((it, at) => !first.includes(it) && !inForm.includes(at)));
  $("#detail").textContent = choices?.detail ?? "";
  $("#form-home").hidden = !hasForm;
  $("#news").classList.toggle("asking", Boolean(choices));
  if (choices && choices.scene !== asked) {
    clearTimeout(glancing);
    glancing = setTimeout(() => markGlancing((glancing = null)), GLANCE_MS);
    $("#told").scrollIntoView({ block: "nearest" });
  }
  asked = choices?.scene ?? null;
  markGlancing();
  if (focused) (all.find((it) => it.dataset.id === focused) ?? all[0] ?? $("#roll")).focus();
});

// The largest type that fits. What will not fit inside a board at the least size lies over it.
function fit() {
  const news = $("#news");
  for (const isSpread of [false, true]) {
    news.classList.toggle("spread", isSpread);
    for (const size of SIZES) {
      news.style.setProperty("--size", `${size}rem`);
      if (news.scrollHeight <= news.clientHeight + 1) return;
    }
  }
}

show("news choices board scores log may_play", () => queueMicrotask(fit)); // once all is painted
addEventListener("resize", fit);
