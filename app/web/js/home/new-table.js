// The form that makes a table.

import { loadVariants, variants } from "../api.js";
import { choice } from "../choice.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { nameField } from "../room/name.js";
import { createTable } from "../room/seating.js";
import { attempt, openSheet, redraw } from "../shell.js";
import { chosenGame, gamePicker } from "./games.js";

/** @type {Record<string, any>} */
const table = { players: 4, turn_seconds: 30, public: false };
/** The house rules that were changed, by game. @type {Record<string, Record<string, any>>} */
const changed = {};

/**
 * @template T
 * @param {Record<string, any>} into
 * @param {keyof typeof t.form.labels} name
 * @param {T[]} values The default first, unless `into` holds one. With nothing to choose from, nothing is shown.
 * @param {(value: T) => string | number} label
 */
function setting(into, name, values, label) {
  const chosen = name in into ? into[name] : values[0];
  const choose = (/** @type {T} */ value) => Object.assign(into, { [name]: value });
  return values.length > 1 && choice(h("legend", null, t.form.labels[name]), { name, values, chosen, label, choose });
}

function form() {
  const variant = chosenGame();
  const options = variants.get(variant)?.options;
  changed[variant] ??= {};
  const rules = changed[variant];
  const yesOrNo = (/** @type {boolean} */ yes) => (yes ? t.form.yes : t.form.no);
  const named = (/** @type {string} */ value) => t.form.values[value] ?? value;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => createTable({ ...table, variant, rules }));
  };
  return h(
    "form.new-table",
    { onsubmit },
    nameField(),
    gamePicker("variant"),
    setting(table, "players", [4, 2], (players) => t.terms.players[players]),
    setting(table, "turn_seconds", [15, 30, 60, null], (seconds) => (seconds ? `${seconds} s` : t.form.noClock)),
    options && setting(rules, "target", options.target, String),
    setting(table, "public", [false, true], (open) => (open ? t.form.anyone : t.form.byLink)),
    options &&
      h(
        "details",
        null,
        h("summary", null, t.form.houseRules),
        setting(rules, "tie_lead", options.tie_lead, named),
        setting(rules, "iron_hand", options.iron_hand, named),
        setting(rules, "concede", options.concede, yesOrNo),
      ),
    h("div.submit", null, h("button.gold.large", { id: "create" }, t.form.create)),
  );
}

export function openNewTable() {
  openSheet(() => ({ title: t.home.create, body: form() }));
  loadVariants().then(redraw, () => {});
}
