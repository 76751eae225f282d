// The player's name, which this browser remembers from one table to the next.

import { Refusal } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { attempt } from "../shell.js";

export const LONGEST_NAME = 40;

export const playerName = () => recall("name", "").trim();

export function nameField() {
  const input = h("input", {
    id: "name",
    value: recall("name", ""),
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    enterkeyhint: "go",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => remember("name", target.value),
  });
  return h("label.field", null, h("span", null, t.yourName), input);
}

/** @param {string} label @param {() => Promise<unknown>} task */
export function nameForm(label, task) {
  const onsubmit = (/** @type {Event} */ event) => [event.preventDefault(), attempt(task)];
  return h("form.inline", { onsubmit }, nameField(), h("button.gold", null, label));
}

export function requireName() {
  if (playerName()) return playerName();
  document.getElementById("name")?.focus();
  throw new Refusal("no_name");
}
