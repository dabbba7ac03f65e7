// The forms, the dice tray and the plugs. Each exported function shows the part of the same name.

import { $, die, make } from "./dom.js";
import { send } from "./link.js";

const NOTICE_MS = 6000;

let wanted = 0; // dice
let entered = [];
let noticeTimer;

export function refused(words) {
  $("#notice").textContent = words;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), NOTICE_MS);
}

function showSetup(shown) {
  $("#setup").hidden = !shown;
  $("#new-game").setAttribute("aria-expanded", shown);
}

export function offers(offered) {
  showSetup(Boolean(offered?.idle));
  $("#new-game").disabled = !offered;
  if (!offered) return;
  const start = ([value, title]) => Object.assign(make("button", "", `Start ${title}`), { value });
  $("#games").replaceChildren(...Object.entries(offered.games).map(start));
  if (offered.players.length) $("#players").value = offered.players.join(", ");
}

export function started() {
  showSetup(false);
  $("#notice").textContent = "";
  $("#roll").focus({ preventScroll: true });
}

function enter(faces) {
  const isWhole = wanted > 0 && faces.length === wanted;
  if (isWhole) send("throw", { faces });
  entered = isWhole ? [] : faces;
  const blanks = Array(wanted - entered.length).fill("_");
  $("#entered").textContent = [...entered, ...blanks].join(" ");
  $("#clear").hidden = !entered.length;
}

export function tray(dice) {
  wanted = dice ?? 0;
  // Truly disabled buttons would drop the keyboard's focus between one throw and the next.
  for (const face of $("#faces").children) face.setAttribute("aria-disabled", !wanted);
  enter([]);
}

export function plugs(states) {
  $("#plugs").hidden = !Object.keys(states).length;
  for (const button of document.querySelectorAll("[data-plug]")) {
    const isIn = states[button.dataset.plug];
    button.hidden = isIn === undefined;
    button.classList.toggle("out", !isIn);
    button.firstChild.textContent = isIn ? "Unplug" : "Plug in";
    button.onclick = () => send("connect", { plug: button.dataset.plug, is_in: !isIn });
  }
}

export function may_play(allowed) {
  document.body.classList.toggle("watching", !allowed);
  $("#pair").hidden = allowed;
  $("#notice").textContent = "";
}

export const token = (secret) => localStorage.setItem("token", secret);

for (const face of [1, 2, 3, 4, 5, 6]) {
  const button = make("button", "", die(face));
  button.onclick = () => wanted && enter([...entered, face]);
  $("#faces").append(button);
}
$("#clear").onclick = () => enter([]);
$("#new-game").onclick = () => {
  showSetup($("#setup").hidden);
  $("#players").focus();
};
$("#setup").onkeydown = (key) => {
  if (key.key !== "Escape") return;
  showSetup(false);
  $("#new-game").focus();
};
$("#setup").onsubmit = (event) => {
  event.preventDefault();
  send("start", { game: event.submitter.value, players: $("#players").value });
};
$("#pair").onsubmit = (event) => {
  event.preventDefault();
  send("pair", { pin: $("#pin").value });
  $("#pin").value = "";
};
