// @ts-check
// Draws the one thing to look at: the tiles, the dice and the words.

import { $, die, make, typed } from "../dom.js";
import { say, show } from "../parts.js";
import { picking, selectedId } from "./choices.js";
import { keyed } from "./keyed.js";

/** @import { Parts } from "./types.js" */

show("tiles", (/** @type {Parts} */ { tiles }) => {
  const tile = (/** @type {[string, boolean]} */ [label, isOpen]) => {
    const made = make("span", isOpen ? "tile" : "tile shut", label);
    made.setAttribute("role", "img");
    made.setAttribute("aria-label", isOpen ? label : say("shut_tile", { tile: label }));
    return made;
  };
  $("#tiles").replaceChildren(...(tiles || []).map(tile));
});

show("news choices", (/** @type {Parts} */ { news, choices }) => {
  const { held = [], dice = [], kept = [], tumbling = false } = news || {};
  const all = [
    ...held.map((face) => ({ face, kind: "held", id: "", isKept: true })),
    ...dice.map((face, at) => ({
      face: tumbling ? 5 - (at % 5) : face,
      kind: tumbling ? "tumbling" : "",
      id: (choices && choices.dice[at]) || "",
      isKept: kept.includes(at),
    })),
  ];
  keyed(
    $("#dice"),
    all,
    ({ face, kind, id }, at) => [at, face, kind, id && choices && choices.scene, say("language")].join(),
    ({ face, kind, id }) => {
      const drawn = die(face);
      if (kind === "held") drawn.setAttribute("aria-label", say("kept_die", { face }));
      return id ? picking(id, drawn) : make("span", kind, drawn);
    },
    (made, { id, isKept }) => {
      if (!id) return;
      made.setAttribute("aria-pressed", String(isKept));
      made.classList.toggle("next", id === selectedId(choices));
    },
  );
  $("#dice").classList.toggle("many", all.length > 3 || Boolean(news && news.kept));
});

show("news", (/** @type {Parts} */ { news }) => {
  const { title = "", card, lines = [], rows = [], notes = [], question } = news || {};
  const paragraphs = (/** @type {string[]} */ all) => all.map((line) => make("p", "", line));
  const figures = rows.map(([name, figure]) => make("p", "", typed(name), make("b", "", figure)));
  const blocks = [
    card && Object.assign(make("p", "card", card), { dir: "auto" }),
    rows.length && make("div", "rows", ...figures),
    lines.length && make("div", "lines", ...paragraphs(lines)),
    notes.length && make("div", "notes", ...paragraphs(notes)),
    question && make("p", "question", question),
  ];
  $("#told h3").textContent = title;
  $("#tale").replaceChildren(...blocks.filter(Boolean));
  $("#told").classList.toggle("result", !title && !question);
});
