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
  speech?.cancel();
  if (!speech || !call?.words || !isAudible()) return;
  speech.speak(Object.assign(new SpeechSynthesisUtterance(call.words), { lang: call.language }));
}

hear("call", speak);
show("voice", paint);

$("#sound").onclick = () => {
  isMuted = isAudible();
  mayBeHeard = true;
  localStorage.setItem("muted", isMuted);
  speak(state.call);
};

for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, (event) => {
    mayBeHeard ||= event.target !== $("#sound");
    paint();
  });
}
