// The box sends named parts as they change, and each has a function that shows it.
// The page knows no rules: it only draws, and passes on what people do.

import * as box from "./box.js";
import { cancelPress } from "./button.js";
import * as controls from "./controls.js";
import { $ } from "./dom.js";
import * as game from "./game.js";
import { connect, send } from "./link.js";

const painters = { ...box, ...game, ...controls };
const state = {};

connect({
  opened() {
    send("pair", { token: localStorage.getItem("token") ?? "" });
  },
  heard(parts) {
    document.body.classList.remove("lost");
    Object.assign(state, parts);
    for (const name in parts) painters[name]?.(parts[name], state);
  },
  lost(reason) {
    cancelPress();
    box.listening(null);
    document.body.classList.add("lost");
    const words = `${reason || "The box is out of reach"}. Trying again…`;
    if ($("#notice").textContent !== words) $("#notice").textContent = words;
  },
});
