// The box sends named parts as they change, and now and then a reply for this browser alone.

export const state = {};

const painters = [];
const listeners = [];

// Paint whenever one of these parts changes, or the language does.
export const show = (names, paint) => painters.push([[...names.split(" "), "phrases"], paint]);

export const hear = (name, listener) => listeners.push([name, listener]);

export function take(message) {
  Object.assign(state, message);
  for (const [name, listener] of listeners) if (name in message) listener(message[name]);
  if (!state.phrases) return;
  for (const [names, paint] of painters) if (names.some((name) => name in message)) paint(state);
}

export const say = (id, slots = {}) =>
  ((state.phrases || {})[id] || "").replace(/\{(\w+)\}/g, (_, slot) => slots[slot]);
