// @ts-check
// Wherever the box spells a name, it can be typed here.

import { $ } from "../dom.js";
import { show } from "../parts.js";
import { ask } from "./asking.js";
import { onEntry } from "./people.js";

/** @import { Parts } from "../watch/types.js" */

const [form, field] = [$("#spelling"), $("#spelling input")];
let spelled = ""; // on the box, which the field follows until someone types in it

show("news scene may_play", (/** @type {Parts} */ { news, scene, may_play }) => {
  const wasHidden = form.hidden;
  form.hidden = !may_play || news?.spelled === undefined;
  if (form.hidden) return;
  if (wasHidden || field.value === spelled) field.value = news?.spelled;
  spelled = news?.spelled ?? "";
  if (wasHidden) field.focus();
  onEntry(form, (text, control) => ask("type", { text, scene }, control));
});
