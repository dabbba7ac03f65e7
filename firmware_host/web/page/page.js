// The page knows no rules and no words: it draws what the box sends, and passes on what people do.

import "./box.js";
import "./button.js";
import "./game.js";
import "./news.js";
import "./pairing.js";
import "./setup.js";
import "./start.js";
import "./tray.js";
import "./voice.js";
import { $, $$, notify } from "./dom.js";
import { connect } from "./link.js";
import { hear, say, show, take } from "./parts.js";

show("phrases", () => {
  document.documentElement.lang = say("language");
  for (const it of $$("[data-say]")) it.textContent = say(it.dataset.say);
  for (const it of $$("[data-label]")) it.setAttribute("aria-label", say(it.dataset.label));
  for (const it of $$("[data-hint]")) it.placeholder = say(it.dataset.hint);
});

hear("refused", notify);

hear("lost", (reason) => {
  document.body.classList.toggle("lost", reason !== null);
  const words = reason === null ? "" : `${reason || say("out_of_reach")} ${say("trying_again")}`;
  if ($("#notice").textContent !== words) $("#notice").textContent = words;
});

for (const button of $$("[data-closes]")) button.onclick = () => button.closest("dialog").close();

connect(take);
