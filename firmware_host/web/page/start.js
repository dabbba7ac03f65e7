// The form that starts a game. It is part of the first menu, and at other times a dialog.

import { $, confirm, make, openDialog } from "./dom.js";
import { send } from "./link.js";
import { entryFor } from "./news.js";
import { hear, say, show, state } from "./parts.js";

const names = $("#players");
let isEdited = false; // what someone is typing is never overwritten
let wish = null;

show("offers choices", ({ offers, choices }) => {
  $("#new-game").disabled = !offers;
  if (!offers) return;
  const games = Object.entries(offers.games);
  if ($("#games").children.length !== games.length) {
    $("#games").replaceChildren(...games.map(() => make("button")));
  }
  games.forEach(([value, game], at) => {
    const className = entryFor(value) === choices?.selected ? "selected" : "";
    Object.assign($("#games").children[at], { value, className, textContent: say("start", { game }) });
  });
  if (!isEdited) names.value = offers.players.join(", ");
});

// Once a game has begun with them, by whatever means, the names are no longer a draft.
hear("offers", (offers) => {
  const bare = (words) => words.replace(/[\s,;]/g, "");
  if (bare(names.value) === bare(offers?.players.join() ?? "")) isEdited = false;
});

hear("confirm", ({ question, id }) => {
  const replace = () => send("start", { ...wish, agreed: id });
  const carryOn = () => {
    $("#starting").close();
    send("resume", { id });
  };
  confirm(question, [say("replace"), replace], [say("carry_on"), carryOn]);
});

show("put_down may_play", ({ put_down, may_play }) => ($("#bring-back").hidden = !(put_down && may_play)));
$("#bring-back").onclick = () => send("resume", { id: state.put_down });

hear("started", () => {
  isEdited = false;
  $("#starting").close();
  $("#notice").textContent = "";
  $("#roll").focus({ preventScroll: true });
  scrollTo(0, 0);
});

names.oninput = () => {
  isEdited = true;
  send("expect", { players: names.value });
};

$("#setup").onsubmit = (event) => {
  event.preventDefault();
  wish = { game: event.submitter.value, players: names.value };
  send("start", wish);
};

$("#new-game").onclick = () => {
  $("#starting").prepend($("#setup"));
  openDialog($("#starting"));
};
$("#starting").onclose = () => $("#starting").open || $("#form-home").append($("#setup"));
