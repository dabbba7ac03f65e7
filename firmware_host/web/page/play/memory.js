// @ts-check
// The whole box: downloading a backup, restoring one, and forgetting things.

import { $, confirm, notify } from "../dom.js";
import { say } from "../parts.js";
import { ask } from "./asking.js";

/** @typedef {{ which: string, label: string }} Forgettable */

const LARGEST_BACKUP = 100 * 2 ** 20; // as in web/owner.py

/** @param {{ said: string } | null} reply */
const report = (reply) => ($("#memory-said").textContent = reply?.said ?? "");

/**
 * Files go beside the WebSocket, where they would hold up every move.
 * @param {string} path
 * @param {HTMLButtonElement} control
 * @param {(response: Response) => Promise<void>} take
 * @param {File} [body]
 */
async function post(path, control, take, body) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  report(null);
  notify();
  try {
    await take(await fetch(path, { method: "POST", headers: { token: localStorage.getItem("token") ?? "" }, body }));
  } catch {
    notify(say("not_sent"), control);
  }
  control.ariaBusy = null;
}

/** @param {Response} response */
async function save(response) {
  const download = response.headers.get("file-name");
  if (!download) return notify((await response.json()).refused, $("#download"));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  report({ said: `${download} ✓ ${decodeURIComponent(response.headers.get("said") ?? "")}` });
}

/** @param {Response} response */
async function offerToRestore(response) {
  const { refused, question, ticket } = await response.json();
  if (refused) return notify(refused, $("#restore"));
  const restore = async () => report(await ask("restore", { ticket }, $("#restore")));
  confirm(question, [say("restore_yes"), restore], [say("keep_it")]);
}

/**
 * @param {{ what: string, which?: string }} wish
 * @param {Element} control
 */
async function forget(wish, control) {
  report(null);
  const reply = await ask("forget", { wish }, control);
  const agree = async () => report(await ask("forget", { wish, agreed: true }, control));
  if (reply) confirm(reply.question, [say("forget_yes"), agree], [say("keep_it")]);
}

/**
 * @param {string} what
 * @param {Forgettable[]} things
 */
function offer(what, things) {
  const list = $(`#forget-${what} select`);
  const chosen = things.find(({ which }) => which === list.value)?.which ?? "";
  const options = things.map(({ which, label }) => new Option(label, which));
  list.replaceChildren(new Option(`${say(`forget_${what}`)}…`, ""), ...options);
  list.value = chosen;
}

export async function refreshMemory() {
  const reply = await ask("forgettable");
  offer("game", reply?.games ?? []);
  offer("person", reply?.people ?? []);
}

$("#download").onclick = () => post("/backup", $("#download"), save);
$("#restore").onclick = () => $("#backup-file").click();
$("#backup-file").onchange = () => {
  const [file] = $("#backup-file").files;
  $("#backup-file").value = ""; // so that the same file can be chosen again
  if (file?.size > LARGEST_BACKUP) notify(say("backup_too_large"), $("#restore"));
  else if (file) post(`/restore?name=${encodeURIComponent(file.name)}`, $("#restore"), offerToRestore, file);
};
for (const what of ["game", "person"]) {
  const form = $(`#forget-${what}`);
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    forget({ what, which: form.elements[0].value }, form.elements[1]);
  };
}
$("#forget-all").onclick = () => forget({ what: "everything" }, $("#forget-all"));
$("#desk").addEventListener("close", () => report(null));
