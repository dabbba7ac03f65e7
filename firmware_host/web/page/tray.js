// Real dice, entered a face at a time. Clicks wait their turn while the box takes or shows a
// throw, so none is lost. If anything else moves the game on, those left over are dropped aloud.

import { $, button, die, notify } from "./dom.js";
import { hear, say, show, state } from "./parts.js";
import { ask } from "./play/asking.js";

let entered = [];
let scene = null; // the one that they are being entered in
let sent = null; // the faces of a throw that has no reply yet

// `dice` is how many the box would take, or null while it cannot yet say.
const isShut = () => !state.tray || (state.tray.dice?.length === 0 && !sent);

// A press that was already on its way to this face is for an earlier throw.
const renew = (face) => (face.dataset.meaning = Number(face.dataset.meaning ?? 0) + 1);

async function submit(count) {
  sent = entered.splice(0, count);
  // Nobody throws one die twice within a double tap.
  if (count === 1) renew($("#faces").children[sent[0] - 1]);
  const asked = ask("throw", { faces: sent, scene }, $("#entered"));
  paint();
  const isTaken = await asked;
  // A throw that failed stays, to be sent again or cleared. Those after it would be out of turn.
  if (!isTaken) entered = state.tray?.scene === scene ? sent : [];
  [sent, scene] = [null, state.tray?.scene];
  if (isTaken) update();
  else paint();
}

function paint() {
  const sizes = sent ? [] : (state.tray?.dice ?? []);
  const blanks = Array(Math.max((sizes.at(-1) ?? 0) - entered.length, 0)).fill("_");
  $("#entered").textContent = [...(sent ?? []), ...entered, ...blanks].join(" ");
  $("#clear").disabled = !entered.length;
  $("#throw").disabled = !sizes.includes(entered.length);
  // Truly disabled buttons would drop the keyboard's focus between one throw and the next.
  for (const face of $("#faces").children) face.setAttribute("aria-disabled", isShut());
}

function update() {
  if (sent) return paint();
  const hasMoved = state.tray?.scene !== scene;
  scene = state.tray?.scene;
  if (hasMoved) [...$("#faces").children].forEach(renew);
  if (entered.length && (hasMoved || isShut())) {
    notify(hasMoved ? say("dice_dropped") : state.tray?.shut, $("#tray"));
    entered = [];
  }
  const most = state.tray?.dice?.at(-1);
  if (most && entered.length >= most) submit(most);
  else paint();
}

// By the time the box is back, those that wait behind a throw could be someone else's.
hear("lost", () => sent && paint((entered = [])));

let shown = null;
show("tray", ({ tray }) => {
  // The same again, after a lost connection, is no reason to send a failed throw by itself.
  if (JSON.stringify(tray) !== shown) update();
  shown = JSON.stringify(tray);
});

for (const face of [1, 2, 3, 4, 5, 6]) {
  const enter = () => (isShut() ? notify(state.tray?.shut, $("#tray")) : update(entered.push(face)));
  $("#faces").append(button("", enter, die(face)));
}
$("#clear").onclick = () => paint((entered = []));
$("#throw").onclick = () => submit(entered.length);
