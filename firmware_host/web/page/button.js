// The one button. Only its edges are sent: the box decides what is a tap and what a hold.

import { $ } from "./dom.js";
import { send } from "./link.js";

const STILL_MS = 100; // the box voids a press that falls silent
const TAP_MS = 60;
const LONGEST_HOLD_MS = 1800;

const button = $("#roll");
let holder = null; // the pointer, key or timer that has the button down
let repeating;

function press(by) {
  if (holder !== null) return;
  holder = by;
  button.classList.add("down");
  send("press");
  repeating = setInterval(send, STILL_MS, "still");
}

function end(by, how) {
  if (holder === null || holder !== by) return;
  holder = null;
  button.classList.remove("down");
  clearInterval(repeating);
  send(how);
}

export const cancelPress = () => end(holder, "cancel");

// For screen readers, and for anyone who cannot keep a key down.
function pressFor(milliseconds) {
  const timer = Symbol();
  press(timer);
  setTimeout(end, milliseconds, timer, "release");
}

function isForButton(key) {
  if (key.ctrlKey || key.altKey || key.metaKey) return false;
  if (key.target === button) return key.key === " " || key.key === "Enter";
  return key.key === " " && !key.target.closest("input, button");
}

button.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  button.setPointerCapture(event.pointerId);
  press(event.pointerId);
});
button.addEventListener("pointerup", (event) => end(event.pointerId, "release"));
button.addEventListener("pointercancel", (event) => end(event.pointerId, "cancel"));
button.addEventListener("contextmenu", (event) => event.preventDefault());
button.addEventListener("click", (event) => event.detail === 0 && pressFor(TAP_MS));
$("#hold").addEventListener("click", () => pressFor(LONGEST_HOLD_MS));

addEventListener("keydown", (key) => {
  if (key.key !== holder && !isForButton(key)) return;
  key.preventDefault();
  if (!key.repeat) press(key.key);
});
addEventListener("keyup", (key) => {
  if (key.key === holder) key.preventDefault();
  end(key.key, "release");
});
addEventListener("blur", cancelPress);

// After a mouse click on some other button, the space bar must not click that one again.
addEventListener("click", (event) => {
  if (event.detail > 0 && document.activeElement.matches("button")) document.activeElement.blur();
});
