// Making a file for a setting, such as a deck or a board. The box says what the form is, and
// checks and draws each draft. A draft is text, or rows with the form's columns.

import { button, confirm, make, notify, select, showDrawing } from "./dom.js";
import { send } from "./link.js";
import { hear, say } from "./parts.js";

const PAUSE_MS = 250; // in typing, before the draft is checked

const editors = new Map(); // by key. Each keeps its draft for as long as the page is open.

export function editorFor(form) {
  if (!editors.has(form.key)) editors.set(form.key, new Editor(form));
  return editors.get(form.key).update(form);
}

// One whose first draft was lost on the way starts afresh.
hear("lost", () => editors.forEach(({ draft }, key) => draft === null && editors.delete(key)));
hear("draft", (loaded) => editors.get(loaded.key).load(loaded));
hear("preview", (preview) => editors.get(preview.key).showPreview(preview));
hear("kept", (kept) => editors.get(kept.key).wasKept(kept));

const named = (it, label) => Object.assign(it, { ariaLabel: label });
const field = (tag, details) => Object.assign(make(tag), { dir: "auto" }, details);

class Editor {
  element = make("form", "editor");
  picture = make("div", "picture");
  verdict = Object.assign(make("div", "verdict"), { role: "status" });
  body = make("div");
  name = field("input", { required: true, autocomplete: "off" });
  draft = null;
  openedAs = ""; // the name of the kept file that the draft began as
  isChanged = false;

  constructor(form) {
    this.form = form;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.submit("keep", { name: this.name.value, opened_as: this.openedAs });
    };
    this.open("");
  }

  update(form) {
    const isNew = JSON.stringify(form) !== JSON.stringify(this.form);
    this.form = form;
    if (isNew) this.paint();
    return this.element;
  }

  open(name) {
    send("open", { key: this.form.key, name });
  }

  load({ name, draft }) {
    Object.assign(this, { draft, openedAs: name, isChanged: false });
    this.name.value = name || this.uploadName || "";
    this.uploadName = "";
    this.paint();
    this.check();
  }

  wasKept({ name }) {
    Object.assign(this, { openedAs: name, isChanged: false });
    this.paint();
    this.verdict.prepend(make("p", "saved", say("saved")));
  }

  submit(action, details = {}) {
    const { key, largest } = this.form;
    if (new Blob([JSON.stringify(this.draft)]).size > 1.5 * largest) notify(say("too_large"));
    else send(action, { key, draft: this.draft, ...details });
  }

  check() {
    if (this.draft.length) this.submit("preview");
    else this.showPreview({});
  }

  changed() {
    this.isChanged = true;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.check(), PAUSE_MS);
  }

  // While a draft has a fault, the last good picture stays.
  showPreview({ picture, lines = [], trouble }) {
    if (picture) showDrawing(this.picture, picture);
    this.picture.classList.toggle("stale", Boolean(trouble));
    this.verdict.replaceChildren(...(trouble ? [make("p", "fault", trouble)] : lines.map((it) => make("p", "", it))));
  }

  leave(act) {
    if (this.isChanged) confirm(say("discard_question"), [say("discard"), act]);
    else act();
  }

  upload(file) {
    if (file.size > this.form.largest) return notify(say("too_large"));
    const reader = new FileReader();
    reader.onload = () => {
      const stem = file.name.replace(/\.[^.]*$/, "").replace(/[^\p{L}\p{N}_-]+/gu, " ");
      this.uploadName = stem.slice(0, this.form.longest_name).trim();
      send("upload", { key: this.form.key, file_name: file.name, content: reader.result.split(",")[1] ?? "" });
    };
    reader.readAsDataURL(file);
  }

  remove() {
    const name = this.openedAs;
    const remove = () => {
      send("remove", { key: this.form.key, name });
      this.open("");
    };
    confirm(say("remove_question", { name }), [say("remove"), remove]);
  }

  paint() {
    if (this.draft === null) return;
    const { own, help, longest_name } = this.form;
    const files = select([["", say("new_file")], ...own.map((it) => [it, it])], this.openedAs, (name) => {
      files.value = this.openedAs;
      this.leave(() => this.open(name));
    });
    const picker = Object.assign(make("input"), { type: "file", hidden: true });
    picker.onchange = () => {
      const [file] = picker.files;
      picker.value = "";
      this.leave(() => this.upload(file));
    };
    Object.assign(named(this.name, say("file_name")), { placeholder: say("file_name"), maxLength: longest_name });
    this.paintBody();
    const remove = this.openedAs && button("", () => this.remove(), say("remove"));
    this.element.replaceChildren(
      make("div", "row", own.length > 0 && named(files, say("kept_files")), button("", () => picker.click(), say("upload")), remove, picker),
      make("div", "preview", this.picture, this.verdict),
      make("div", "draft", make("p", "help", help), this.body),
      make("div", "row keep", this.name, make("button", "gold", say("save"))),
    );
  }

  paintBody() {
    if (this.form.columns) return this.body.replaceChildren(...this.draft.map((_, at) => this.row(at)));
    const text = named(field("textarea", { value: this.draft }), this.form.label);
    text.oninput = () => this.changed((this.draft = text.value));
    this.body.replaceChildren(text);
  }

  // The first column says what kind of row it is, and so which of the others apply.
  row(at) {
    const { columns, first_row, new_row, most_rows } = this.form;
    const row = this.draft[at];
    const splice = (id, sign, ...how) => {
      const act = () => {
        this.draft.splice(...how);
        this.changed(this.paintBody());
        this.body.children[Math.min(how[0], this.draft.length - 1)].querySelector("select, button").focus();
      };
      return named(button("sign", act, sign), say(id, { number: at }));
    };
    const insert = splice("insert_row", "+", at + 1, 0, { ...new_row });
    insert.disabled = this.draft.length >= most_rows;
    const cells = at === 0 ? [] : columns.map((column) => this.cell(row, column, at));
    const made = make("div", "line", make("b", "", at), make("div", "cells", at === 0 && first_row, ...cells));
    made.append(insert, ...(at === 0 ? [] : [splice("remove_row", "×", at, 1)]));
    made.oninput = () => cells.forEach((cell, n) => (cell.hidden = columns[n].for?.includes(row[columns[0].key]) === false));
    made.oninput();
    return made;
  }

  cell(row, { key, label, options, longest }, at) {
    const input = options
      ? select(Object.entries(options), row[key])
      : field("input", longest ? { maxLength: longest, placeholder: label } : { type: "number" });
    input.value = row[key];
    input.oninput = () => this.changed((row[key] = input.value));
    return make("label", key, input.type === "number" && label, named(input, `${label} ${at}`));
  }
}
