// Anyone may watch. To play takes the box's PIN, which is swapped for a token.

import { $, openDialog } from "./dom.js";
import { send } from "./link.js";
import { hear, state } from "./parts.js";
import { ask } from "./play/asking.js";

// Send something that only a player may, or else ask for the PIN.
export function act(action, details, control) {
  if (state.may_play) ask(action, details, control);
  else openDialog($("#pair"));
}

function pair() {
  send("pair", { token: localStorage.getItem("token") ?? "" });
  // The box's QR code has the PIN after the address. It is tried once, and not left in view.
  const pin = new URLSearchParams(location.hash.slice(1)).get("pin");
  if (!pin) return;
  history.replaceState(null, "", location.pathname);
  ask("pair", { pin });
}

hear("opened", pair);
addEventListener("hashchange", pair);
hear("token", (secret) => {
  localStorage.setItem("token", secret);
  send("time", { now: Math.round(Date.now() / 1000) });
});
hear("may_play", (allowed) => {
  document.body.classList.toggle("watching", !allowed);
  $("#join").hidden = allowed;
  if (allowed) $("#pair").close();
});

$("#join").onclick = () => openDialog($("#pair"));
$("#pair form").onsubmit = async (event) => {
  event.preventDefault();
  if (await ask("pair", { pin: $("#pin").value }, $("#pair form button"))) $("#pin").value = "";
  else $("#pin").select();
};
