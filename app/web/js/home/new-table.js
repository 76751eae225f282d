// The forms that make a table, and that look for one.

import { loadVariants, variants } from "../api.js";
import { choice } from "../choice.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { nameField } from "../room/name.js";
import { attempt, openSheet, redraw } from "../shell.js";
import { chosenGame, gamePicker } from "./games.js";
import { createTable, playOnline } from "./starting.js";

export const LONGEST_TITLE = 80;
/** @type {Record<string, any>} */
const table = { players: 4, best_of: 1, turn_seconds: 30, public: false, title: "", signals: "risky" };
/** The house rules that were changed, by game. @type {Record<string, Record<string, any>>} */
const changed = {};

/**
 * @template T
 * @param {Record<string, any>} into
 * @param {string} name
 * @param {T[]} values The default first, unless `into` holds one. With nothing to choose from, nothing is shown.
 * @param {(value: T) => string | number} label
 */
export function setting(into, name, values, label, legend = t.form.labels[name]) {
  const chosen = name in into ? into[name] : values[0];
  const choose = (/** @type {T} */ value) => Object.assign(into, { [name]: value });
  return values.length > 1 && choice(h("legend", null, legend), { name, values, chosen, label, choose });
}

/** @param {Record<string, any>} terms */
export function seatsSetting(terms) {
  const counts = [...(variants.get(chosenGame())?.players ?? [])].sort((a, b) => a - b);
  return setting(terms, "players", counts, (players) => t.terms.players[players]);
}

/** @param {Record<string, any>} terms */
export const seriesSetting = (terms) =>
  setting(terms, "best_of", [1, 3, 5], (matches) => (matches > 1 ? t.terms.bestOf(matches) : t.form.oneMatch));

/** Nobody signals one against one. @param {Record<string, any>} terms */
export function signalsRule(terms) {
  const { modes, title } = t.signals;
  const values = /** @type {(keyof typeof modes)[]} */ (Object.keys(modes));
  const chooser = setting(terms, "signals", values, (mode) => modes[mode].label, title);
  const { line } = modes[/** @type {keyof typeof modes} */ (terms.signals)];
  return terms.players > 2 && h("div.rule", { key: "signals" }, chooser, h("p.aside", null, line));
}

/**
 * Each with a line on what the chosen value means.
 * @param {Record<string, any>} rules
 * @param {Record<string, any[]>} options
 * @param {import("../dom.js").View} [extra] A term of the table that is folded away with them.
 */
export function houseRuleSettings(rules, options, extra) {
  const all = Object.entries(t.form.rules).map(([name, words]) => {
    const values = options[name] ?? [];
    const about = (/** @type {unknown} */ value) => words.values[String(value)];
    const chooser = setting(rules, name, values, (value) => about(value).label, words.label);
    return chooser && h("div.rule", { key: name }, chooser, h("p.aside", null, about(rules[name] ?? values[0]).line));
  });
  return h("details", null, h("summary", null, t.form.houseRules), extra, all);
}

function titleField() {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    Object.assign(table, { title: target.value });
  const input = h("input", { id: "title", value: table.title, maxlength: LONGEST_TITLE, autocomplete: "off", oninput });
  return h("label.field", null, h("span", null, t.form.labels.title), input);
}

/** @param {string} id @param {string} label @param {() => Promise<unknown>} task @param {import("../dom.js").View} fields */
function form(id, label, task, fields) {
  const onsubmit = (/** @type {Event} */ event) => [event.preventDefault(), attempt(task)];
  const submit = h("div.submit", null, h("button.gold.large", { id }, label));
  return h("form.new-table", { onsubmit }, nameField(), gamePicker("variant"), seatsSetting(table), fields, submit);
}

function newTable() {
  const variant = chosenGame();
  const options = variants.get(variant)?.options;
  changed[variant] ??= {};
  const rules = changed[variant];
  const create = () => createTable({ ...table, title: table.title.trim() || undefined, variant, rules });
  return form("create", t.form.create, create, [
    options && setting(rules, "target", options.target, String),
    seriesSetting(table),
    setting(table, "turn_seconds", [15, 30, 60, null], (seconds) => (seconds ? `${seconds} s` : t.form.noClock)),
    setting(table, "public", [false, true], (open) => (open ? t.form.anyone : t.form.byLink)),
    titleField(),
    options && houseRuleSettings(rules, options, signalsRule(table)),
  ]);
}

export function openNewTable() {
  openSheet(() => ({ title: t.home.create, body: newTable() }));
  loadVariants().then(redraw, () => {});
}

export function openOnline() {
  const find = () => playOnline(chosenGame(), table.players);
  openSheet(() => ({
    title: t.home.online,
    body: form("find", t.form.find, find, h("p.aside", null, t.form.findHow)),
  }));
  loadVariants().then(redraw, () => {});
}
