// @ts-check
// A press counts only if the same control, with the same meaning, was under it a moment before.
// Otherwise it was meant for what was there then, as the second half of a double tap is.

const GLANCE_MS = 300; // nobody aims at something sooner than this
const DOUBLE_MS = 700; // between the halves of a slow double tap
const FINGER_PX = 30;
const CONTROLS = "button, select";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ at: number, controls: Map<unknown, { place: DOMRect, meaning: string }> }} Look */

/** @type {Look[]} How the page has lately looked, the newest first. */
let looks = [];
/** @type {{ point: Point | null, at: number } | null} The last press that counted. */
let last = null;
/** @type {{ point: Point | null, meantAt: number } | null} The one that has yet to click. */
let press = null;

const identity = (/** @type {Element} */ control) => control.id || control;
const meaningOf = (/** @type {Element} */ control) => `${control.getAttribute("data-meaning")} ${control.ariaPressed}`;

function look() {
  const [at, controls] = [performance.now(), new Map()];
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  for (const control of top.querySelectorAll(CONTROLS)) {
    const place = control.getBoundingClientRect();
    if (place.width) controls.set(identity(control), { place, meaning: meaningOf(control) });
  }
  const oldest = looks.findIndex((it) => it.at < at - DOUBLE_MS);
  looks = [{ at, controls }, ...(oldest < 0 ? looks : looks.slice(0, oldest + 1))];
}

/**
 * @param {Look | undefined} then
 * @param {Element} control
 * @param {Point | null} point None for a key, which goes wherever the focus is.
 */
function wasThere(then, control, point) {
  const was = then?.controls.get(identity(control));
  if (!was) return false;
  if (!point) return true;
  const { left, right, top, bottom } = was.place;
  const slack = FINGER_PX / 3; // a phone gives a near miss to the closest control
  const isInside = Math.max(left - point.x, point.x - right, top - point.y, point.y - bottom) <= slack;
  return isInside && was.meaning === meaningOf(control);
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** @param {Event} event */
function isStray(event) {
  const control = controlOf(event);
  const { point, meantAt } = press ?? { point: null, meantAt: performance.now() - GLANCE_MS };
  // A change that went unseen here has no date, and must not make a control dead for good.
  if (!control || !wasThere(looks[0], control, point)) return false;
  return !wasThere(looks.find((it) => it.at <= meantAt), control, point);
}

/** @param {Point | null} point */
function begin(point) {
  const [at, before] = [performance.now(), last];
  const gap = point && before?.point ? Math.hypot(point.x - before.point.x, point.y - before.point.y) : Infinity;
  const isSecond = before && gap < FINGER_PX && at - before.at < DOUBLE_MS;
  press = { point, meantAt: Math.min(at - GLANCE_MS, isSecond ? before.at - 1 : at) };
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener(
  "pointerdown",
  (event) => {
    begin({ x: event.clientX, y: event.clientY });
    if (isStray(event)) ignore(event);
    else last = { point: press?.point ?? null, at: performance.now() };
  },
  true,
);
addEventListener("keydown", () => begin(null), true);
addEventListener("mousedown", (event) => isStray(event) && ignore(event), true); // which opens a list
addEventListener(
  "click",
  (event) => {
    const isByEnterInAField = event.detail === 0 && document.activeElement?.matches("input");
    const isPending = controlOf(event)?.matches("[aria-busy]:not(#roll)");
    if (isPending || (!isByEnterInAField && isStray(event))) ignore(event);
    press = null;
  },
  true,
);

const attributeFilter = ["class", "hidden", "open", "aria-pressed", "data-meaning"];
new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributeFilter });
addEventListener("scroll", look, true);
addEventListener("resize", look);
