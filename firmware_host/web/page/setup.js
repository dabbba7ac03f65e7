// The dialog that sets the box up. Its lists are asked for again whenever the box's set-up changes.

import { $, button, confirm, make, openDialog, select, typed } from "./dom.js";
import { editorFor } from "./editor.js";
import { send } from "./link.js";
import { say, show, state } from "./parts.js";

const dialog = $("#desk");
const panels = { settings: $("#settings"), players: $("#people"), champions: $("#champions") };
let tab = "settings";

export const hasTab = (id) => id in panels;

export function openDesk(first = tab) {
  tab = first;
  openDialog(dialog);
  send("overview", { recount: true });
  if (state.desk) showTabs(state.desk);
}

function showTabs({ editors }) {
  const tabs = [
    ...Object.keys(panels).map((id) => ({ key: id, label: say(id) })),
    ...editors,
  ];
  if (!tabs.some(({ key }) => key === tab)) tab = "settings";
  const tabButton = ({ key, label }) => {
    const made = button(key === tab ? "selected" : "", () => openDesk(key), label);
    return Object.assign(made, { id: `tab ${key}`, ariaPressed: key === tab });
  };
  refill($("#tabs"), tabs.map(tabButton));
  for (const [id, panel] of Object.entries(panels)) panel.hidden = id !== tab;
  const form = editors.find(({ key }) => key === tab);
  const editor = form && editorFor(form);
  if ($("#editor").firstChild !== editor) $("#editor").replaceChildren(...(editor ? [editor] : []));
}

// The keyboard's focus stays with whatever has the same id.
function refill(holder, children) {
  const focused = holder.contains(document.activeElement) && document.activeElement.id;
  holder.replaceChildren(...children);
  if (focused) document.getElementById(focused)?.focus();
}

function settingRow({ key, label, current, values }) {
  const labels = values.map(({ id, label }) => [id, label]);
  const list = select(labels, current, (value) => send("change", { key, value }));
  Object.assign(list, { id: `setting ${key}`, ariaLabel: label });
  const detail = values.find(({ id }) => id === current)?.detail;
  return make("label", "setting", make("span", "", label, detail && make("small", "", detail)), list);
}

function personRow({ name, is_playing }, place) {
  const seat = (how) => send("seat", { name, how });
  const tick = Object.assign(make("input"), { type: "checkbox", checked: is_playing, id: `in ${name}` });
  tick.onchange = () => seat(tick.checked ? "in" : "out");
  const action = (how, sign) =>
    Object.assign(button("sign", () => seat(how), sign), {
      id: `${how} ${name}`,
      ariaLabel: say(`${how}_name`, { name }),
      disabled: how === "earlier" && place === 0,
    });
  return make("li", "", make("label", "", tick, typed(name)), action("earlier", "↑"), action("remove", "×"));
}

function listing({ title, rows }) {
  const row = ([first, second]) => make("li", "", typed(first), make("b", "", typed(String(second))));
  return [make("h3", "", title), make("ul", "", ...rows.map(row))];
}

show("desk", ({ desk }) => {
  if (!desk) return;
  const group = ({ title, settings }) =>
    make("section", "", title && make("h3", "", title), ...settings.map(settingRow));
  refill($("#groups"), desk.groups.map(group));
  refill($("#roster"), desk.people.map(personRow));
  const nobody = desk.champions ? [make("p", "", say("no_champions"))] : [];
  refill($("#champions"), desk.champions?.length ? desk.champions.flatMap(listing) : nobody);
  showTabs(desk);
});

show("edition may_play", ({ may_play, edition }) => {
  $("#open-desk").disabled = edition === null;
  if (edition === null) dialog.close();
  else if (dialog.open && may_play) send("overview");
});

$("#open-desk").onclick = () => openDesk();
$("#reset").onclick = () => confirm(say("reset_question"), [say("reset"), () => send("reset")]);
$("#newcomer").onsubmit = (event) => {
  event.preventDefault();
  const field = $("#newcomer input");
  send("seat", { name: field.value, how: "add" });
  field.value = "";
};
