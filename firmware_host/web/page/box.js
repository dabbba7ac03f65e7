// Draws the box: its screen, LED and pointer, and the simulator's plugs.

import { $, button, showDrawing } from "./dom.js";
import { say, show, state } from "./parts.js";
import { ask } from "./play/asking.js";

const COLUMNS = 128;

show("screen", ({ screen: { pixels, brightness } }) => {
  const canvas = $("#oled");
  const pen = canvas.getContext("2d");
  // Drawn large and scaled down smoothly, so that its pixels are even at any size.
  const dot = canvas.width / COLUMNS;
  const bits = atob(pixels);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#b8ecff";
  for (let pixel = 0; pixel < 8 * bits.length; pixel++) {
    const isLit = bits.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7));
    if (isLit) pen.fillRect(dot * (pixel % COLUMNS), dot * Math.floor(pixel / COLUMNS), dot, dot);
  }
  canvas.dataset.brightness = brightness;
});

show("words", ({ words }) => {
  if (words && $("#words").textContent !== words.join("\n")) $("#words").textContent = words.join("\n");
});

show("led", ({ led }) => {
  $("#led").classList.toggle("lit", Boolean(led?.lit));
  $("#led").setAttribute("aria-label", say(`led_${led?.state ?? "off"}`));
});

show("dial", ({ dial }) => showDrawing($("#dial"), dial));

show("dial pointer", ({ pointer }) => {
  const needle = $("#needle");
  if (!needle) return;
  needle.style.display = pointer === null ? "none" : "";
  needle.style.rotate = `${pointer}deg`;
});

show("plugs", ({ plugs }) => {
  Object.entries(plugs).forEach(([plug, isIn], at) => {
    const toggle = () => ask("connect", { plug, is_in: !state.plugs[plug] }, made);
    const made = $("#plugs").children[at] ?? $("#plugs").appendChild(button("", toggle));
    made.textContent = say(`${plug}_${isIn ? "in" : "out"}`);
    made.dataset.meaning = isIn;
    made.classList.toggle("out", !isIn);
  });
});
