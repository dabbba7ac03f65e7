// @ts-check
// Draws everyone's score card. An open box shows what it would give, and is touched to score it.

import { $, $$, badge, make, typed } from "../dom.js";
import { say, show } from "../parts.js";
import { picking, selectedId } from "./choices.js";
import { keyed } from "./keyed.js";

/** @import { CardRow, Parts } from "./types.js" */

const MOST_NAMED = 3; // with more players, a column has room only for the seat's badge

/**
 * @param {CardRow} row
 * @param {boolean} mayScore
 */
function offered({ id, label, offer }, mayScore) {
  if (offer === null) return null;
  const made = id && mayScore ? picking(id, offer) : make("span", "", offer);
  made.className = offer ? "offer" : "offer nothing";
  if (id && mayScore) made.setAttribute("aria-label", say("score_in", { points: offer, box: label }));
  return made;
}

/**
 * @param {CardRow[]} cards
 * @param {NonNullable<Parts["scores"]>["rows"]} seats
 * @param {boolean} mayScore
 */
function table(cards, seats, mayScore) {
  const up = Math.max(seats.findIndex((seat) => seat.up), 0);
  const column = (/** @type {number} */ at) => (at === up ? "up" : "");
  const heads = seats.map((seat, at) => {
    const head = make("th", column(at), badge(seat), seats.length <= MOST_NAMED && typed(seat.name));
    return Object.assign(head, { scope: "col", title: seat.name });
  });
  const rows = cards.map((row) =>
    make(
      "tr",
      "",
      Object.assign(make("th", "", row.label), { scope: "row" }),
      ...row.values.map((value, at) => make("td", column(at), value, at === up && offered(row, mayScore))),
    ),
  );
  const top = make("thead", "", make("tr", "", make("td", ""), ...heads));
  return make("table", seats.length > MOST_NAMED ? "crowded" : "", top, make("tbody", "", ...rows));
}

show("cards scores choices", (/** @type {Parts} */ { cards, scores, choices }) => {
  const scene = choices && choices.is_a_move ? choices.scene : null;
  $("#cards").hidden = !cards;
  document.body.classList.toggle("carded", Boolean(cards));
  document.body.style.setProperty("--rows", String(cards ? cards.length : 0));
  keyed(
    $("#cards"),
    cards && scores ? [{ cards, seats: scores.rows }] : [],
    (shown) => JSON.stringify([shown, scene, say("language")]),
    (shown) => table(shown.cards, shown.seats, scene !== null),
  );
  for (const box of $$("#cards button")) box.classList.toggle("next", box.dataset.id === selectedId(choices));
});
