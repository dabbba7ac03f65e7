// Real dice, entered a face at a time. Clicks wait their turn while the box takes or shows a
// throw, so none is lost. If anything else moves the game on, those left over are dropped aloud.

import { $, button, die, notify } from "./dom.js";
import { send } from "./link.js";
import { hear, say, show, state } from "./parts.js";

let entered = [];
let scene = null; // the one that they are being entered in
let sent = null; // "waiting" once a throw has gone for this scene, and "taken" once it has arrived

// `dice` is how many the box wants, or null while it cannot yet say.
const isShut = () => !state.tray || (state.tray.dice === 0 && !sent);

function update() {
  const dice = state.tray?.dice;
  if (dice && !sent && entered.length >= dice) {
    send("throw", { faces: entered.splice(0, dice), scene });
    sent = "waiting";
  }
  const blanks = Array(sent ? 0 : Math.max((dice ?? 0) - entered.length, 0)).fill("_");
  $("#entered").textContent = [...entered, ...blanks].join(" ");
  $("#clear").hidden = !entered.length;
  // Truly disabled buttons would drop the keyboard's focus between one throw and the next.
  for (const face of $("#faces").children) face.setAttribute("aria-disabled", isShut());
}

function clear() {
  entered = [];
  update();
}

function giveUp() {
  if (sent !== "waiting") return;
  sent = null;
  clear();
}

hear("thrown", () => (sent &&= "taken"));
hear("refused", giveUp);
hear("lost", () => {
  sent = null;
  clear();
});

show("tray", ({ tray }) => {
  const hasMoved = tray?.scene !== scene;
  const isOvertaken = hasMoved && sent !== "taken";
  if (hasMoved) [scene, sent] = [tray?.scene, null];
  if (entered.length && (isOvertaken || isShut())) {
    notify(say("dice_dropped"));
    entered = [];
  }
  update();
});

for (const face of [1, 2, 3, 4, 5, 6]) {
  const enter = () => (isShut() ? notify(say("no_dice_wanted")) : update(entered.push(face)));
  $("#faces").append(button("", enter, die(face)));
}
$("#clear").onclick = clear;
