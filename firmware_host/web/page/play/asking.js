// @ts-check
// Asking the box. A request is pending until its reply, and a failure shows where it was asked.
// One that was cut off is never sent again, which could be minutes late: the box is asked what
// became of it.

import { notify } from "../dom.js";
import { send } from "../link.js";
import { hear, say } from "../parts.js";

/** @import { Reply } from "../watch/types.js" */
/** @typedef {{ control?: Element, isCut: boolean, settle: (reply: any) => void }} Pending */

const VISIT = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {Map<string, Pending>} */
const pending = new Map();
let asked = 0;

/**
 * Resolves to the reply once its outcome is drawn, or to null if it failed.
 * @param {string} action
 * @param {object} [details]
 * @param {Element} [control] What was used to ask. With none the page asks of its own accord,
 *   and will do so again if the connection is lost.
 * @returns {Promise<any>}
 */
export function ask(action, details = {}, control = undefined) {
  const id = `${VISIT}-${++asked}`;
  if (!send(action, { ...details, id })) {
    if (control) notify(say("not_sent"), control);
    return Promise.resolve(null);
  }
  if (control && !control.closest("#tray")) notify(); // what became of earlier dice is still news
  control?.setAttribute("aria-busy", "true");
  return new Promise((settle) => pending.set(id, { control, isCut: false, settle }));
}

/**
 * @param {string} id
 * @param {Reply | null} reply
 */
function finish(id, reply) {
  const request = pending.get(id);
  if (!request) return;
  pending.delete(id);
  const { control, settle } = request;
  if (![...pending.values()].some((other) => other.control === control)) control?.removeAttribute("aria-busy");
  // After the painters, so that it is placed by where the control now is.
  if (reply?.refused) queueMicrotask(() => notify(reply.refused, control));
  settle(reply?.refused ? null : reply);
}

hear("replies", (/** @type {Record<string, Reply>} */ replies) => {
  for (const [id, reply] of Object.entries(replies)) finish(id, reply);
});

hear("lost", (/** @type {string | null} */ reason) => {
  for (const [id, request] of pending) {
    if (reason === null && request.isCut) send("recall", { id });
    else if (reason !== null && request.control) request.isCut = true;
    else if (reason !== null) finish(id, null);
  }
});
