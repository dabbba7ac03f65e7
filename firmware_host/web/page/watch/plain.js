// @ts-check
// The plain view. It draws with the page's own scripts, which must therefore run in Chromium 68.

import "../game.js";
import "../voice.js";
import "./cards.js";
import "./told.js";
import "./words.js";
import { $ } from "../dom.js";
import { connect } from "../link.js";
import { show, take } from "../parts.js";
import { drawChoices } from "./choices.js";

/** @import { Parts } from "./types.js" */

if (!Element.prototype.replaceChildren) {
  Element.prototype.replaceChildren = function (/** @type {(Node | string)[]} */ ...children) {
    this.textContent = "";
    this.append(...children);
  };
}

show("choices", (/** @type {Parts} */ { choices }) => {
  const dice = choices ? Object.values(choices.dice) : [];
  drawChoices($("#choices"), choices, (id) => !dice.includes(id));
  $("#detail").textContent = choices ? choices.detail : "";
});

// The news has a size of type at which all of it, and the scores, can be seen.
function fit() {
  for (const size of [1.6, 1.4, 1.2, 1, 0.85]) {
    $("#news").style.fontSize = `${size}rem`;
    if ($("#side").scrollHeight <= $("#side").clientHeight + 1) return;
  }
}

show("news choices scores", fit);
connect(take);
