// The way in: the tournaments that this browser knows, and the form that makes one.

/** @import { Screen } from "../shell.js" */
import { loadVariants, post, variants } from "../api.js";
import { duck, icon } from "../art/figures.js";
import { withBar } from "../bar.js";
import { h } from "../dom.js";
import { errand, unanswered } from "../errands.js";
import { chosenGame, gamePicker } from "../home/games.js";
import {
  houseRuleSettings,
  LONGEST_TITLE,
  seatsSetting,
  seriesSetting,
  setting,
  signalsRule,
} from "../home/new-table.js";
import { t } from "../language.js";
import { go, openSheet, redraw } from "../shell.js";
import { keepClub, rememberedClubs } from "./keys.js";
import { field, form } from "./parts.js";
import { ask, words } from "./words.js";

const ERRAND = "new-tournament";
const wanted = {
  ...{ title: "", format: "knockout", third_place: false },
  ...{ players: 4, best_of: 1, forfeit_seconds: 300, signals: "risky" },
};
/** The house rules that were changed, by game. @type {Record<string, Record<string, any>>} */
const changed = {};

/** @param {{title: string}} wish */
function create(wish) {
  /** @param {{title: string}} body @param {string} key */
  const send = async (body, key) => {
    const { id, organiser_token } = await post("tournaments", { body, key });
    keepClub(id, { organiser: organiser_token, title: body.title });
    return id;
  };
  const { badTitle, switchedOff, tooMany } = words().create;
  const meanings = { invalid_message: badTitle, forbidden: switchedOff, rate_limited: tooMany };
  return ask(async () => go(`c/${await errand(ERRAND, wish, send)}`), meanings);
}

function newTournament() {
  const [w, variant] = [words(), chosenGame()];
  const options = variants.get(variant)?.options;
  changed[variant] ??= {};
  const rules = changed[variant];
  const submit = () => {
    const { title, format, third_place, ...table } = wanted;
    const wish = { title: title.trim(), format, third_place: third_place && format === "knockout" };
    return create(Object.assign(wish, { table: { ...table, variant, rules } }));
  };
  const minutes = (/** @type {number} */ seconds) => `${seconds / 60} min`;
  return form(
    submit,
    field(wanted, "title", w.create.name, { maxlength: LONGEST_TITLE }),
    setting(wanted, "format", Object.keys(w.formats), (format) => w.formats[format].name, w.create.format),
    h("p.aside", null, w.formats[wanted.format].line),
    wanted.format === "knockout" &&
      setting(wanted, "third_place", [false, true], (on) => (on ? w.yes : w.no), w.create.thirdPlace),
    gamePicker("variant"),
    seatsSetting(wanted),
    options && setting(rules, "target", options.target, String),
    seriesSetting(wanted),
    setting(wanted, "forfeit_seconds", [120, 300, 600, 900], minutes, w.create.wait),
    options && houseRuleSettings(rules, options, signalsRule(wanted)),
    h("div.submit", null, h("button.gold.large", { id: "create" }, w.create.title)),
  );
}

function openForm() {
  openSheet(() => ({ title: words().create.title, body: newTournament() }));
  loadVariants().then(redraw, () => {});
}

function remembered() {
  const mine = rememberedClubs().filter(([, keys]) => keys.organiser || keys.player);
  return mine.map(([id, { title, organiser }]) => {
    const row = h(
      "button.row",
      { onclick: () => go(`c/${id}`) },
      h("b", null, h("bdi", null, title ?? id)),
      h("small", null, organiser ? words().youRun : words().youPlay),
      h("span", null, icon("next")),
    );
    return h("li", { key: id }, row);
  });
}

/** @returns {Screen} */
export function frontScreen() {
  const cut = unanswered(ERRAND);
  if (cut) create(cut.wish);
  const main = () =>
    h(
      "main.message.club-front",
      null,
      duck(),
      h("h1", null, t.home.tournaments),
      h("p", null, words().pitch),
      h("button.gold.large", { id: "new-tournament", onclick: openForm }, words().create.title),
      h("ul.rows", null, remembered()),
    );
  return { view: () => withBar(main()), title: () => `${t.home.tournaments} · Pato` };
}
