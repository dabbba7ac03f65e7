// The dialog that sets the box up. Its lists are asked for again whenever the box's set-up changes.

import { $, button, confirm, make, openDialog, select, typed } from "./dom.js";
import { editorFor } from "./editor.js";
import { say, show, state } from "./parts.js";
import { ask } from "./play/asking.js";
import { refreshMemory } from "./play/memory.js";
import { keyed } from "./watch/keyed.js";

const dialog = $("#desk");
const panels = { settings: $("#settings"), players: $("#people"), champions: $("#champions"), memory: $("#memory") };
let tab = "settings";
let desk = null; // as the box last gave it

export const hasTab = (id) => Object.hasOwn(panels, id);

export function openDesk(first = tab) {
  tab = first;
  openDialog(dialog);
  showTabs();
  refresh();
}

async function refresh() {
  if (tab === "champions") ask("champions").then(showChampions);
  if (tab === "memory") refreshMemory();
  const overview = await ask("overview");
  if (!overview) return;
  desk = overview;
  showSettings();
  showTabs();
}

function showTabs() {
  const editors = desk?.editors ?? [];
  const tabs = [
    ...Object.keys(panels).map((id) => ({ key: id, label: say(id) })),
    ...editors,
  ];
  if (desk && !tabs.some(({ key }) => key === tab)) tab = "settings";
  keyed(
    $("#tabs"),
    tabs,
    ({ key, label }) => `${key} ${label}`,
    ({ key, label }) => button("", () => openDesk(key), label),
    (made, { key }) => Object.assign(made, { className: key === tab ? "selected" : "", ariaCurrent: key === tab }),
  );
  $("#panels").ariaBusy = desk || tab !== "settings" ? null : true;
  for (const [id, panel] of Object.entries(panels)) panel.hidden = id !== tab;
  const form = editors.find(({ key }) => key === tab);
  const editor = form && editorFor(form);
  if ($("#editor").firstChild !== editor) $("#editor").replaceChildren(...(editor ? [editor] : []));
}

function settingRow({ key, label, current, values }) {
  const labels = values.map(({ id, label }) => [id, label]);
  const list = select(labels, current, async (value) => {
    if (!(await ask("change", { key, value }, list))) showSettings();
  });
  Object.assign(list, { id: `setting ${key}`, ariaLabel: label });
  const detail = values.find(({ id }) => id === current)?.detail;
  return make("label", "setting", make("span", "", label, detail && make("small", "", detail)), list);
}

function listing({ title, rows }) {
  const row = ([first, second]) => make("li", "", typed(first), make("b", "", typed(String(second))));
  return [make("h3", "", title), make("ul", "", ...rows.map(row))];
}

function showSettings() {
  const focused = document.activeElement.id; // it stays with whatever has the same id
  const fill = (section, { title, settings }) => {
    const rows = [...(title ? [title] : []), ...settings];
    keyed(section, rows, (row) => JSON.stringify(row), (row) => (row === title ? make("h3", "", title) : settingRow(row)));
    // One that is not waiting for a reply shows what the box has.
    for (const { key, current } of settings) {
      const list = document.getElementById(`setting ${key}`);
      if (list && !list.ariaBusy) list.value = current;
    }
  };
  keyed($("#groups"), desk?.groups ?? [], ({ settings }) => settings[0].key, () => make("section"), fill);
  if (focused.startsWith("setting ")) document.getElementById(focused)?.focus();
}

function showChampions(reply) {
  const lists = reply?.lists;
  const nobody = lists ? [make("p", "", say("no_champions"))] : [];
  $("#champions").replaceChildren(...(lists?.length ? lists.flatMap(listing) : nobody));
}

show("edition may_play", ({ may_play, edition }) => {
  $("#open-desk").disabled = edition === null;
  if (edition === null || !may_play) dialog.close();
  if (!dialog.open) showSettings((desk = null)); // or it would open on what no longer holds
  if (!dialog.open || tab !== "champions") showChampions(null);
  if (dialog.open) refresh();
});

$("#open-desk").onclick = () => openDesk();
$("#reset").onclick = () => confirm(say("reset_question"), [say("reset"), () => ask("reset", {}, $("#reset"))]);
