// The form that starts a game. It is part of the first menu, and at other times a dialog.

import { $, button, confirm, notify, openDialog } from "./dom.js";
import { entryFor } from "./news.js";
import { say, show, state } from "./parts.js";
import { ask } from "./play/asking.js";
import { keyed } from "./watch/keyed.js";

function started() {
  $("#starting").close();
  $("#roll").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function start(game, control, agreed = "") {
  const halfTyped = $("#setup .people > form input").value.trim();
  if (halfTyped) return notify(say("not_added", { name: halfTyped }), control);
  const reply = await ask("start", { game, box: $("#box-seat").value, agreed }, control);
  if (!reply?.question) return reply && started();
  const carryOn = async () => (await ask("resume", { game: reply.game }, control)) && started();
  confirm(reply.question, [say("replace"), () => start(game, control, reply.game)], [say("carry_on"), carryOn]);
}

show("offers choices", ({ offers, choices }) => {
  $("#new-game").disabled = !offers;
  if (!offers) return $("#starting").close();
  keyed(
    $("#games"),
    Object.entries(offers),
    ([name]) => name,
    ([name]) => button("", (event) => start(name, event.currentTarget)),
    (made, [name, game]) => {
      made.className = entryFor(name) === choices?.selected ? "selected" : "";
      if (made.textContent !== say("start", { game })) made.textContent = say("start", { game });
    },
  );
});

show("put_down may_play", ({ put_down, may_play }) => ($("#bring-back").hidden = !(put_down && may_play)));
$("#bring-back").onclick = () => ask("resume", { game: state.put_down }, $("#bring-back"));

$("#new-game").onclick = () => {
  $("#starting").prepend($("#setup"));
  openDialog($("#starting"));
  $("#starting > button").focus({ preventScroll: true }); // in the field, it would raise a phone's keyboard
};
$("#starting").onclose = () => $("#starting").open || $("#form-home").append($("#setup"));
