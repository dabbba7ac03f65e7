// @ts-check
// Puts the box's words on whatever asks for them, and says when the box is out of reach.

import { $$, notify } from "../dom.js";
import { hear, say, show } from "../parts.js";

show("phrases", () => {
  document.documentElement.lang = say("language");
  for (const it of $$("[data-say]")) it.textContent = say(it.dataset.say);
  for (const it of $$("[data-label]")) it.setAttribute("aria-label", say(it.dataset.label));
  for (const it of $$("[data-hint]")) it.placeholder = say(it.dataset.hint);
  notify(); // which was in the old language
});

hear("lost", (/** @type {string | null} */ reason) => {
  const isLost = reason !== null;
  if (isLost === document.body.classList.contains("lost")) return;
  document.body.classList.toggle("lost", isLost);
  notify();
});
