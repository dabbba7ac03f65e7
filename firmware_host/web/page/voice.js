// While the box's voice is on, the browser says its calls too, unless it has been muted.

import { $ } from "./dom.js";
import { hear, say, show, state } from "./parts.js";

const speech = window.speechSynthesis;
let mayBeHeard = false; // a browser stays silent until someone has touched the page
let isMuted = localStorage.getItem("muted") === "true";

const isAudible = () => mayBeHeard && !isMuted;

function paint() {
  $("#sound").hidden = !(speech && state.voice);
  $("#sound").textContent = say(isAudible() ? "mute" : "unmute");
}

// Whatever was being said has been overtaken.
function speak(call) {
  if (speech) speech.cancel();
  if (!speech || !call || !call.words || !isAudible()) return;
  const manner = { lang: call.language, rate: call.speed / 100, volume: call.volume / 100 };
  speech.speak(Object.assign(new SpeechSynthesisUtterance(call.words), manner));
}

hear("call", speak);
show("voice", paint);

$("#sound").onclick = () => {
  isMuted = isAudible();
  mayBeHeard = true;
  localStorage.setItem("muted", isMuted);
  speak(state.call);
};

// An iPhone drops all speech until it has been asked for some inside a touch.
const prime = () => speech && speech.speak(new SpeechSynthesisUtterance(""));
addEventListener("click", prime, { capture: true, once: true });

for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, (event) => {
    if (event.target !== $("#sound")) mayBeHeard = true;
    paint();
  });
}
