// Anyone may watch. To play takes the box's PIN, which is swapped for a token.

import { $, openDialog } from "./dom.js";
import { send } from "./link.js";
import { hear, state } from "./parts.js";

// Send something that only a player may, or else ask for the PIN.
export function act(action, details) {
  if (state.may_play) send(action, details);
  else openDialog($("#pair"));
}

function pair() {
  send("pair", { token: localStorage.getItem("token") ?? "" });
  // The box's QR code has the PIN after the address. It is tried once, and not left in view.
  const pin = new URLSearchParams(location.hash.slice(1)).get("pin");
  if (!pin) return;
  history.replaceState(null, "", location.pathname);
  send("pair", { pin });
}

hear("opened", pair);
addEventListener("hashchange", pair);
hear("token", (secret) => localStorage.setItem("token", secret));
hear("may_play", (allowed) => {
  document.body.classList.toggle("watching", !allowed);
  $("#join").hidden = allowed;
  if (allowed) $("#pair").close();
});

$("#join").onclick = () => openDialog($("#pair"));
$("#pair form").onsubmit = (event) => {
  event.preventDefault();
  send("pair", { pin: $("#pin").value });
  $("#pin").value = "";
};
