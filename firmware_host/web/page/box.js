// Draws the box. Each function shows the part of the same name.

import { $, showDrawing } from "./dom.js";

const COLUMNS = 128;
const LED_WORDS = { off: "off", on: "steady", blink: "blinking" };

export function screen({ pixels, brightness }) {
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
}

export function words(lines) {
  if (lines && $("#words").textContent !== lines.join("\n")) $("#words").textContent = lines.join("\n");
}

export function captions(does) {
  $("#tap-does").textContent = does?.tap ?? "";
  $("#hold-does").textContent = does?.hold ?? "";
}

export function led(light) {
  $("#led").classList.toggle("lit", Boolean(light?.lit));
  $("#led").setAttribute("aria-label", `Coin LED: ${LED_WORDS[light?.state ?? "off"]}`);
}

export function dial(svg, state) {
  showDrawing($("#dial"), svg);
  pointer(state.pointer);
}

export function pointer(degrees) {
  const needle = $("#needle");
  needle.style.display = degrees === null ? "none" : "";
  needle.style.rotate = `${degrees}deg`;
}

// The button glows while a press would be heeded.
export function listening(since) {
  $("#roll").dataset.listening = since ?? "";
}
