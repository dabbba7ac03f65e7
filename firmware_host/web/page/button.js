// The one button. The page tells a tap from a hold and sends the whole of it, so that no delay
// on the way can turn one into the other.

import { $ } from "./dom.js";
import { act } from "./pairing.js";
import { hear, show, state } from "./parts.js";

const button = $("#roll");
let press = null; // the pointer or key that has it down, the scene it began in, and its timer

function mean(gesture, scene = state.scene) {
  if (Number.isInteger(scene)) act(gesture, { scene });
}

function down(by) {
  if (press || !state.button) return;
  // Against a running clock it is the moment of pressing that counts.
  if (state.button.is_timed) return mean("tap");
  const seconds = state.button.hold_seconds;
  press = { by, scene: state.scene, timer: setTimeout(end, 1000 * seconds, by, "hold") };
  button.style.setProperty("--hold", `${seconds}s`);
  button.classList.add("down");
}

function end(by, gesture) {
  if (!press || press.by !== by) return;
  clearTimeout(press.timer);
  button.classList.remove("down");
  if (gesture) mean(gesture, press.scene);
  press = null;
}

const cancel = () => end(press?.by);

function isForButton(key) {
  if (key.ctrlKey || key.altKey || key.metaKey || $("dialog[open]")) return false;
  if (key.target === button) return key.key === " " || key.key === "Enter";
  return key.key === " " && !key.target.closest("input, button");
}

show("button", ({ button: does }) => {
  $("#tap-does").textContent = does?.tap ?? "";
  $("#hold-does").textContent = does?.hold ?? "";
});

// It glows while a press would be heeded.
show("listening scene", ({ listening, scene }) => {
  Object.assign(button.dataset, { listening: listening ?? "", scene });
});

hear("lost", cancel);

button.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !state.may_play) return;
  button.setPointerCapture(event.pointerId);
  down(event.pointerId);
});
button.addEventListener("pointerup", (event) => end(event.pointerId, "tap"));
button.addEventListener("pointercancel", (event) => end(event.pointerId));
button.addEventListener("contextmenu", (event) => event.preventDefault());
// A screen reader sends only a click. A watcher's finger must be gone before the PIN is asked for.
button.addEventListener("click", (event) => (event.detail === 0 || !state.may_play) && mean("tap"));
$("#hold").addEventListener("click", () => mean("hold"));

addEventListener("keydown", (key) => {
  if (!isForButton(key)) return;
  key.preventDefault();
  if (!key.repeat) down(key.key);
});
addEventListener("keyup", (key) => {
  if (isForButton(key)) key.preventDefault();
  end(key.key, "tap");
});
addEventListener("blur", cancel);

// After a mouse click on some other button, the space bar must not click that one again.
addEventListener("click", (event) => {
  const focused = document.activeElement;
  if (event.detail > 0 && focused.matches("button:not(dialog *)")) focused.blur();
});
