// The one button. The page tells a tap from a hold and sends the whole of it, so that no delay
// on the way can turn one into the other.

import { $ } from "./dom.js";
import { act } from "./pairing.js";
import { hear, show, state } from "./parts.js";

const button = $("#roll");
let press = null; // the pointer or key that has it down, the scene it began in, its timer, and what it is so far

function mean(gesture, scene = state.scene, control = button) {
  if (Number.isInteger(scene)) act(gesture, { scene }, control);
}

function down(by) {
  if (press || !state.button) return;
  // Against a running clock it is the moment of pressing that counts.
  if (state.button.is_timed) return mean("tap");
  const { hold_seconds: seconds, menu_seconds: longer } = state.button;
  const [scene, isHeeded] = [state.scene, state.listening !== null];
  // At a question a hold picks as the button comes up, since a longer one opens the menu.
  function held() {
    button.classList.add("held");
    press.gesture = longer && isHeeded ? "hold" : null;
    if (longer) press.timer = setTimeout(heldLong, 1000 * (longer - seconds));
    else mean("hold", scene);
  }
  function heldLong() {
    press.gesture = null;
    act("choose", { choice: "menu", scene }, button);
  }
  press = { by, scene, gesture: "tap", timer: setTimeout(held, 1000 * seconds) };
  button.style.setProperty("--hold", `${seconds}s`);
  button.classList.add("down");
}

function end(by, isMeant) {
  if (!press || press.by !== by) return;
  clearTimeout(press.timer);
  button.classList.remove("down", "held");
  if (isMeant && press.gesture) mean(press.gesture, press.scene);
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
  $("#hold").dataset.meaning = scene;
});

show("turn", ({ turn }) => (button.dataset.meaning = turn?.number)); // a press is for one player

// A press that outlasts a lost connection may meet a box that has started afresh.
hear("lost", (reason) => reason === null && cancel());

button.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !state.may_play) return;
  button.setPointerCapture(event.pointerId);
  down(event.pointerId);
});
button.addEventListener("pointerup", (event) => end(event.pointerId, true));
button.addEventListener("pointercancel", (event) => end(event.pointerId));
button.addEventListener("contextmenu", (event) => event.preventDefault());
// A screen reader sends only a click. A watcher's finger must be gone before the PIN is asked for.
button.addEventListener("click", (event) => (event.detail === 0 || !state.may_play) && mean("tap"));
$("#hold").addEventListener("click", () => mean("hold", state.scene, $("#hold")));

addEventListener("keydown", (key) => {
  if (!isForButton(key)) return;
  key.preventDefault();
  if (!key.repeat) down(key.key);
});
addEventListener("keyup", (key) => {
  if (isForButton(key)) key.preventDefault();
  end(key.key, true);
});
addEventListener("blur", cancel);

// After a mouse click on some other button, the space bar must not click that one again.
addEventListener("click", (event) => {
  const focused = document.activeElement;
  if (event.detail > 0 && focused.matches("button:not(dialog *)")) focused.blur();
});
