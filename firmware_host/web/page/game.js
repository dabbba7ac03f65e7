// Draws the big screen. Each function shows the part of the same name.

import { $, die, make, showDrawing } from "./dom.js";

function badge({ number, colour }) {
  const made = make("span", "badge", number);
  made.style.background = colour;
  return made;
}

function heading(words, scope, className = "") {
  return Object.assign(make("th", className, ...words), { scope });
}

export function turn(up, state) {
  const idle = state.power
    ? ["Let's play", "Name the players here, or use the red button. The space bar presses it too."]
    : ["No power", "Every move is saved. Plug the box back in to carry on."];
  $("#turn .badge").replaceWith(up ? badge(up) : make("span", "badge"));
  $("#turn h2").textContent = up?.words ?? idle[0];
  $("#turn p").textContent = up?.about ?? idle[1];
  document.body.classList.toggle("playing", Boolean(up));
  document.body.classList.toggle("won", Boolean(up?.over));
}

export const power = (_, state) => turn(state.turn, state);

export function scores(sheet) {
  $("#standings").hidden = !sheet;
  if (!sheet) return $("#scores").replaceChildren();
  const top = make(
    "tr",
    "",
    heading(["Player"], "col"),
    ...sheet.rounds.map((round) => heading([round], "col", "round")),
    ...sheet.figures.map((figure) => heading([figure], "col")),
  );
  const rows = sheet.rows.map((row) =>
    make(
      "tr",
      row.up ? "up" : row.away ? "away" : "",
      heading([make("div", "", badge(row), make("bdi", "", row.name))], "row"),
      ...row.rounds.map((score) => make("td", "round", score)),
      ...row.figures.map((figure) => make("td", "", figure)),
    ),
  );
  $("#scores").replaceChildren(make("thead", "", top), make("tbody", "", ...rows));
  $("#scores").style.setProperty("--rows", rows.length);
}

export function board(svg, state) {
  showDrawing($("#board"), svg);
  document.body.classList.toggle("ring", Boolean(svg));
  pieces(state.pieces);
}

export function pieces(places) {
  document.querySelectorAll(".piece").forEach((piece, seat) => {
    const place = places?.[seat];
    piece.style.display = place ? "" : "none";
    if (place) piece.style.translate = `${place[0]}px ${place[1]}px`;
  });
}

export function news(now) {
  const { title, dice = [], tumbling, card, choices = [], selected, lines = [] } = now ?? {};
  const entries = choices.map((label, at) => make("li", at === selected ? "selected" : "", label));
  const faces = dice.map((face, at) => die(tumbling ? 5 - at : face));
  const told = lines.map((line) => make("p", "", line));
  const blocks = [
    title && make("h3", "", title),
    faces.length && make("div", tumbling ? "dice tumbling" : "dice", ...faces),
    card && make("p", "card", card),
    entries.length && make("ul", "", ...entries),
    told.length && make("div", "lines", ...told),
    entries.length && make("small", "", "Tap the red button to move on. Hold it to pick."),
  ];
  $("#news").replaceChildren(...blocks.filter(Boolean));
  $("#news").classList.toggle("result", !title);
  fitNews();
}

// Inside the ring there is only so much room, and a card is never cut off.
function fitNews() {
  const box = $("#news");
  for (let scale = 1; scale > 0.3; scale -= 0.1) {
    box.style.setProperty("--scale", scale);
    if (box.scrollHeight <= box.clientHeight + 1) return;
  }
}

addEventListener("resize", fitNews);

export function log(steps) {
  $("#history").hidden = !steps;
  const entries = (steps ?? []).map(([first, ...rest]) =>
    make("li", "", make("b", "", first), ...rest.map((line) => make("span", "", line))),
  );
  $("#log").replaceChildren(...entries);
}
