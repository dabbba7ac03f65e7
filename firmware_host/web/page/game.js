// Draws the big screen: whose turn it is, the scores, the board and the log.

import { $, $$, badge, make, showDrawing, typed } from "./dom.js";
import { say, show } from "./parts.js";

function heading(words, scope, className = "") {
  return Object.assign(make("th", className, words), { scope });
}

show("turn power", ({ turn, power }) => {
  $("#turn .badge").replaceWith(turn ? badge(turn) : make("span", "badge"));
  $("#turn h2").textContent = turn ? turn.words : say(`power_${power}`);
  $("#about").textContent = turn ? turn.about : say(`power_${power}_help`);
  document.body.classList.toggle("playing", Boolean(turn));
  document.body.classList.toggle("won", Boolean(turn && turn.over));
});

show("marks", ({ marks }) => ($("#marks").textContent = (marks || []).map((id) => say(id)).join(" · ")));

show("scores", ({ scores }) => {
  $("#standings").hidden = !scores;
  if (!scores) return $("#scores").replaceChildren();
  const top = make(
    "tr",
    "",
    heading(say("player"), "col"),
    ...scores.rounds.map((round) => heading(round, "col", "round")),
    ...scores.figures.map((figure) => heading(figure, "col")),
  );
  const rows = scores.rows.map((row) =>
    make(
      "tr",
      row.up ? "up" : row.away ? "away" : "",
      heading(make("div", "", badge(row), typed(row.name)), "row"),
      ...row.rounds.map((score) => make("td", "round", score)),
      ...row.figures.map((figure) => make("td", "", figure)),
    ),
  );
  $("#scores").replaceChildren(make("thead", "", top), make("tbody", "", ...rows));
  document.body.style.setProperty("--players", rows.length);
  document.body.style.setProperty("--letters", Math.max(...scores.rows.map((row) => row.name.length)));
});

show("board", ({ board }) => {
  showDrawing($("#board"), board);
  document.body.classList.toggle("ring", Boolean(board));
});

show("board pieces", ({ pieces }) => {
  $$("#board .lead").forEach((lead, seat) => lead.setAttribute("d", pieces && pieces[seat] ? pieces[seat].lead : ""));
  $$("#board .piece").forEach((piece, seat) => {
    const place = pieces && pieces[seat];
    piece.style.display = place ? "" : "none";
    if (place) piece.style.transform = `translate(${place.x}px, ${place.y}px)`;
  });
});

show("log", ({ log }) => {
  $("#history").hidden = !(log && log.length);
  const entries = (log || []).map(([first, ...rest]) =>
    make("li", "", make("b", "", first), ...rest.map((line) => make("span", "", line))),
  );
  $("#log").replaceChildren(...entries);
});
