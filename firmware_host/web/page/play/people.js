// @ts-check
// The box's one list of people: touch to tick, type to add or rename, and reorder.

import { $, $$, confirm, make, typed } from "../dom.js";
import { say, show } from "../parts.js";
import { keyed } from "../watch/keyed.js";
import { ask } from "./asking.js";

/** @import { Parts, Person } from "../watch/types.js" */

/**
 * @param {string} how
 * @param {string} name
 * @param {Element} control
 */
const change = (how, name, control, new_name = "") => ask("seat", { change: { how, name, new_name } }, control);

/**
 * A field and its button. What was typed stays until the box has taken it.
 * @param {HTMLFormElement} form
 * @param {(text: string, control: HTMLElement) => Promise<unknown>} submit
 */
export function onEntry(form, submit) {
  const [field, button] = /** @type {[HTMLInputElement, HTMLElement]} */ ([...form.elements]);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = field.value;
    if ((await submit(text, button)) && field.value.startsWith(text)) field.value = field.value.slice(text.length);
  };
}

/** @param {Person} person */
function personRow({ name }) {
  const row = $("#person").content.firstElementChild.cloneNode(true);
  const [tick, form, rename, earlier, remove] = row.children;
  const field = form.elements[0];
  /** @param {boolean} isRenaming */
  const showField = (isRenaming) => {
    [tick.hidden, form.hidden, field.value] = [isRenaming, !isRenaming, name];
    rename.ariaPressed = isRenaming;
    if (isRenaming) field.select();
    if (isRenaming) field.focus();
  };
  tick.append(typed(name));
  tick.onclick = () => change(tick.ariaPressed === "true" ? "out" : "in", name, tick);
  rename.onclick = () => showField(form.hidden);
  earlier.onclick = () => change("earlier", name, earlier);
  remove.onclick = () => change("remove", name, remove);
  onEntry(form, async (text, control) => {
    const reply = await change("rename", name, control, text);
    const merge = async () => (await change("merge", name, control, text)) && showField(false);
    if (reply?.question) confirm(reply.question, [say("one_person"), merge], [say("two_people")]);
    else if (reply) showField(false);
  });
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {Person} person
 * @param {number} place
 */
function updateRow(row, { name, is_playing }, place) {
  const [tick, form, rename, earlier, remove] = row.children;
  tick.ariaPressed = String(is_playing);
  for (const it of [rename, ...form.children]) it.ariaLabel = say("rename_name", { name });
  Object.assign(earlier, { ariaLabel: say("earlier_name", { name }), disabled: place === 0 });
  remove.ariaLabel = say("remove_name", { name });
}

for (const holder of $$(".people")) {
  const [list, newcomer] = [make("ul", "roster"), $("#newcomer").content.firstElementChild.cloneNode(true)];
  holder.append(newcomer, list);
  onEntry(newcomer, (text, control) => change("add", text, control));
  show("people", (/** @type {Parts} */ { people }) => keyed(list, people ?? [], (it) => it.name, personRow, updateRow));
}
