// The page knows no rules and no words: it draws what the box sends, and passes on what people do.

import "./play/steady.js";
import "./box.js";
import "./button.js";
import "./game.js";
import "./watch/cards.js";
import "./watch/told.js";
import "./news.js";
import "./pairing.js";
import "./play/people.js";
import "./play/spelling.js";
import "./setup.js";
import "./start.js";
import "./tray.js";
import "./voice.js";
import "./watch/words.js";
import { $, $$, notify } from "./dom.js";
import { connect } from "./link.js";
import { hear, take } from "./parts.js";

// A failure goes once its cause may have, and a question once it is in the wrong language.
addEventListener("input", () => notify());
for (const dialog of $$("dialog")) dialog.addEventListener("close", () => dialog.contains($("#notice")) && !dialog.open && notify());
hear("edition", () => $("dialog[open]") && notify());
hear("phrases", ({ language }) => language !== document.documentElement.lang && $("#confirm").close());

for (const button of $$("[data-closes]")) button.onclick = () => button.closest("dialog").close();

connect(take);
