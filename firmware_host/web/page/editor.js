// Making a file for a setting, such as a deck or a board. The box says what the form is, and
// checks and draws each draft. A draft is text, or rows with the form's columns.

import { button, confirm, make, notify, select, showDrawing } from "./dom.js";
import { say } from "./parts.js";
import { ask } from "./play/asking.js";
import { keepDraft, recallDraft } from "./play/drafts.js";

const PAUSE_MS = 250; // in typing, before the draft is checked
const IN_USE = "*"; // which no file can be called

const editors = new Map(); // by key

export function editorFor(form) {
  if (!editors.has(form.key)) editors.set(form.key, new Editor(form));
  return editors.get(form.key).update(form);
}

const named = (it, label) => Object.assign(it, { ariaLabel: label });
const field = (tag, details) => Object.assign(make(tag), { dir: "auto" }, details);

class Editor {
  element = make("form", "editor");
  picture = make("div", "picture");
  verdict = Object.assign(make("div", "verdict"), { role: "status" });
  top = make("div", "row");
  help = make("p", "help");
  body = make("div");
  name = field("input", { required: true, autocomplete: "off" });
  draft = null;
  openedAs = ""; // the name of the kept file that the draft began as
  version = ""; // of that file
  isChanged = false;
  edits = 0; // so that a reply can tell whether it has been overtaken
  standing = Object.assign(make("p", "standing"), { role: "status" });
  save = make("button", "gold");
  discard = button("", () => this.leave(() => this.open(this.openedAs || null, this.discard)));

  constructor(form) {
    this.form = form;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.store(this.version);
    };
    this.name.oninput = () => this.changed();
    const kept = recallDraft(form.key);
    if (!kept) return;
    this.load({ ...kept, name: kept.openedAs }, kept.name);
    this.changed();
  }

  // A draft that has not been touched follows the box: what is in use, its files, its language.
  update(form) {
    const words = `${say("language")} ${JSON.stringify(form)}`;
    const isNew = words !== this.words;
    const staysOpen = form.in_use === this.form.in_use && form.own.includes(this.openedAs);
    Object.assign(this, { form, words });
    if (this.draft === null || (isNew && !this.isChanged && !this.isBlank)) this.open(staysOpen ? this.openedAs : null);
    if (isNew) this.paint();
    if (this.draft !== null && (isNew || !this.isChecked)) this.check();
    return this.element;
  }

  // With no name, the one in use.
  async open(name, control) {
    const edits = this.edits;
    const opened = await ask("open", { key: this.form.key, name }, control);
    if (!opened) return (this.words = null); // so that the next update tries again
    const isAsShown = opened.name && opened.name === this.openedAs && opened.version === this.version && !this.isChanged;
    if (edits === this.edits && !isAsShown) this.load(opened, opened.name, name === "");
  }

  load({ name, version, draft }, title, isBlank = false) {
    Object.assign(this, { draft, openedAs: name, version, isBlank, isChanged: false });
    keepDraft(this.form.key, null);
    this.name.value = title;
    this.standing.textContent = "";
    this.paint();
    this.check();
  }

  async store(version) {
    const edits = this.edits;
    const reply = await this.submit("keep", { name: this.name.value, opened_as: this.openedAs, version }, this.save);
    if (!reply) return;
    if (reply.question) return confirm(reply.question, [say("overwrite"), () => this.store(reply.version)]);
    Object.assign(this, { openedAs: reply.name, version: reply.version, isBlank: false });
    if (edits !== this.edits) return this.changed(); // they have typed on meanwhile
    this.isChanged = false;
    keepDraft(this.form.key, null);
    this.paint();
    this.standing.textContent = say("saved");
  }

  submit(action, details = {}, control = undefined) {
    const { key, largest } = this.form;
    if (new Blob([JSON.stringify(this.draft)]).size <= 1.5 * largest) return ask(action, { key, draft: this.draft, ...details }, control);
    if (control) return notify(say("too_large"), control);
    return { trouble: say("too_large") };
  }

  async check() {
    const edits = this.edits;
    const preview = this.draft.length ? await this.submit("preview") : {};
    this.isChecked = Boolean(preview);
    if (edits === this.edits) this.showPreview(preview ?? {});
  }

  changed() {
    const { draft, openedAs, version } = this;
    Object.assign(this, { isChanged: true, edits: this.edits + 1 });
    keepDraft(this.form.key, { draft, name: this.name.value, openedAs, version });
    this.standing.textContent = say("unsaved");
    this.discard.disabled = false;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.check(), PAUSE_MS);
  }

  // While a draft has a fault, the last good picture stays.
  showPreview({ picture, lines = [], trouble, faults = {} }) {
    if (picture) showDrawing(this.picture, picture);
    this.picture.classList.toggle("stale", !picture);
    this.verdict.replaceChildren(...(trouble ? [make("p", "fault", trouble)] : lines.map((it) => make("p", "", it))));
    this.body.querySelectorAll(".line").forEach((line, at) => {
      line.classList.toggle("faulty", at in faults);
      line.querySelector(".fault").textContent = faults[at] ?? "";
    });
  }

  leave(act) {
    if (this.isChanged) confirm(say("unsaved"), [say("discard"), act]);
    else act();
  }

  upload(file, control) {
    if (file.size > this.form.largest) return notify(say("too_large"), control);
    const reader = new FileReader();
    reader.onload = async () => {
      const stem = file.name.replace(/\.[^.]*$/, "").replace(/[^\p{L}\p{N}_-]+/gu, " ");
      const content = reader.result.split(",")[1] ?? "";
      const uploaded = await ask("upload", { key: this.form.key, file_name: file.name, content }, control);
      if (!uploaded) return;
      this.load(uploaded, stem.slice(0, this.form.longest_name).trim());
      this.changed();
    };
    reader.readAsDataURL(file);
  }

  remove(control) {
    const name = this.openedAs;
    const remove = async () => (await ask("remove", { key: this.form.key, name }, control)) && this.open(null);
    confirm(say("remove_question", { name }), [say("remove"), remove]);
  }

  paint() {
    if (this.draft === null) return;
    const { own, help, longest_name } = this.form;
    const shown = own.includes(this.openedAs) ? this.openedAs : this.isBlank ? "" : IN_USE;
    const others = [[IN_USE, say("in_use")], ["", say("new_file")]];
    const files = select([...others, ...own.map((it) => [it, it])], shown, (name) => {
      files.value = shown;
      this.leave(() => this.open(name === IN_USE ? null : name, files));
    });
    const picker = Object.assign(make("input"), { type: "file", hidden: true });
    const upload = button("", () => picker.click(), say("upload"));
    picker.onchange = () => {
      const [file] = picker.files;
      picker.value = "";
      this.leave(() => this.upload(file, upload));
    };
    Object.assign(named(this.name, say("file_name")), { placeholder: say("file_name"), maxLength: longest_name });
    Object.assign(this.discard, { textContent: say("discard"), disabled: !this.isChanged });
    this.save.textContent = say("save");
    if (this.standing.textContent !== say("saved")) this.standing.textContent = this.isChanged ? say("unsaved") : "";
    // Someone may be typing in it.
    const looks = JSON.stringify([this.form.label, this.form.columns]);
    if (this.painted !== this.draft || looks !== this.looks) this.paintBody();
    this.looks = looks;
    const remove = button("", () => this.remove(remove), say("remove"));
    remove.disabled = !own.includes(this.openedAs);
    this.top.replaceChildren(named(files, say("kept_files")), upload, this.discard, remove, picker);
    this.help.textContent = help;
    if (this.element.firstChild) return;
    this.element.append(
      this.top,
      make("div", "preview", this.picture, this.verdict),
      make("div", "draft", this.help, this.body),
      make("div", "keep", this.standing, make("div", "row", this.name, this.save)),
    );
  }

  paintBody() {
    this.painted = this.draft;
    if (this.form.columns) return this.body.replaceChildren(...this.draft.map((_, at) => this.row(at)));
    const text = named(field("textarea", { value: this.draft }), this.form.label);
    text.oninput = () => this.changed((this.painted = this.draft = text.value));
    this.body.replaceChildren(text);
  }

  // The first column says what kind of row it is, and so which of the others apply.
  row(at) {
    const { columns, first_row, new_row, most_rows } = this.form;
    const row = this.draft[at];
    // The focus goes to the same sign of the row at `to`, so that a key can move a row far.
    const sign = (id, label, isPossible, to, change) => {
      const act = () => {
        change(this.draft);
        this.changed(this.paintBody());
        const line = this.body.children[Math.min(to, this.draft.length - 1)];
        (line.querySelector(`.${id}:enabled`) ?? line.querySelector("button:enabled"))?.focus();
      };
      const made = named(button(`sign ${id}`, act, label), say(id, { number: at }));
      return Object.assign(made, { disabled: !isPossible });
    };
    const move = (to) => (rows) => rows.splice(to, 0, ...rows.splice(at, 1));
    const signs = [
      sign("earlier_row", "↑", at > 1, at - 1, move(at - 1)),
      sign("later_row", "↓", at > 0 && at < this.draft.length - 1, at + 1, move(at + 1)),
      sign("insert_row", "+", this.draft.length < most_rows, at + 1, (rows) => rows.splice(at + 1, 0, { ...new_row })),
      sign("remove_row", "×", at > 0, at, (rows) => rows.splice(at, 1)),
    ];
    const cells = at === 0 ? [] : columns.map((column) => this.cell(row, column, at));
    const made = make("div", "line", make("b", "", at), make("div", "cells", at === 0 && first_row, ...cells));
    made.append(make("div", "signs", ...signs), make("p", "fault"));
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
