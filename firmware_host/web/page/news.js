// The one thing to look at, and the choices that go with it.

import { $ } from "./dom.js";
import { act } from "./pairing.js";
import { show, state } from "./parts.js";
import { hasTab, openDesk } from "./setup.js";
import { drawChoices } from "./watch/choices.js";

const SIZES = [1.9, 1.65, 1.4, 1.2, 1]; // rem

// On the first menu, the form that starts a game stands in for the list's games.
export const entryFor = (game) => state.choices?.options.findIndex(({ id }) => id === `game ${game}`) ?? -1;

addEventListener("click", ({ target }) => {
  const [picked, choices] = [target.closest("button[data-id]"), state.choices];
  if (!picked || !choices) return;
  // The page has better ways to do these than the box's own lists.
  if (hasTab(picked.dataset.id) && state.may_play && !choices.is_a_move) openDesk(picked.dataset.id);
  else act("choose", { choice: picked.dataset.id, scene: choices.scene }, picked);
});

show("choices cards news offers may_play", ({ choices, cards, news, offers, may_play }) => {
  const hadFocus = document.activeElement.closest("#news, #cards");
  const options = choices?.options ?? [];
  const hasForm = may_play && options.some(({ id }) => id === "more_games") && !state.turn;
  const inForm = hasForm ? [...Object.keys(offers ?? {}).map((game) => `game ${game}`), "more_games"] : [];
  const formAt = options.findIndex(({ id }) => inForm.includes(id));
  // Touching dice and boxes does for these. A whole move stays, though it ends in a box.
  const boxes = choices?.is_a_move ? (cards ?? []).filter((row) => row.offer !== null).map((row) => row.id) : [];
  const dice = ["other", ...Object.values(choices?.dice ?? {}), ...(boxes.length ? ["stop"] : [])];
  const elsewhere = [...inForm, ...(news?.kept ? dice : boxes)];
  const isTyped = may_play && news?.spelled !== undefined;
  const isListed = (id) => (isTyped ? id === "cancel" || id === "back" : !elsewhere.includes(id));
  drawChoices($("#resume"), choices, (id, at) => at < formAt);
  drawChoices($("#choices"), choices, (id, at) => at >= formAt && isListed(id));
  $("#detail").textContent = inForm.includes(options[choices?.selected]?.id) ? "" : (choices?.detail ?? "");
  $("#form-home").hidden = !hasForm;
  $("#news").classList.toggle("asking", Boolean(choices));
  if (hadFocus && document.activeElement === document.body) {
    ($("#cards button.next, .choices button") ?? $("#roll")).focus({ preventScroll: true });
  }
});

// The largest type that fits. What will not fit inside a board at the least size goes beside it.
function fit() {
  const news = $("#news");
  for (const isSpread of [false, true]) {
    $("#stage").classList.toggle("spread", isSpread);
    for (const size of SIZES) {
      news.style.setProperty("--size", `${size}rem`);
      if (news.scrollHeight <= news.clientHeight + 1) return;
    }
  }
}

show("news choices board scores cards tiles log people may_play", () => queueMicrotask(fit)); // once all is painted
addEventListener("resize", fit);
