// Each game's rules. Opened at a table, they are that table's: its target, its deck and its house rules.

/** @import { Room, VariantName } from "../protocol.js" */
/** @import { Game } from "./pictures.js" */
import { loadVariants, variants } from "../api.js";
import { deckOf } from "../art/card.js";
import { choice } from "../choice.js";
import { h } from "../dom.js";
import { chosenGame, GAMES } from "../home/games.js";
import { t } from "../language.js";
import { attempt, openSheet } from "../shell.js";
import { listed } from "../table/company.js";
import { part } from "./part.js";
import { cardsOf, figure, ladder, order, valuesOf } from "./pictures.js";
import { signals } from "./signals.js";
import { spanish } from "./spanish.js";

const EXAMPLE = { vira: "Jd", manilhas: ["Kd", "Ks", "Kh", "Kc"] };

/** @param {string} option @param {unknown} value */
function meaning(option, value) {
  if (Array.isArray(value)) return t.guide.ladder(listed(value.map(String)));
  return option === "target" ? t.guide.targets(String(value)) : t.guide.house[option]?.[String(value)];
}

/** The options that make a difference in this game, with their values. @param {Game} game @returns {[string, unknown[]][]} */
function optionsOf({ variant }) {
  return Object.entries(variant.options).filter(([option]) => option !== "iron_hand" || variant.final_at !== null);
}

/** @param {string[]} lines */
const bullets = (lines) =>
  h(
    "ul.house",
    null,
    lines.map((line) => h("li", null, line)),
  );

/** @param {Game} game */
function atThisTable(game) {
  const [chosen, usual] = [game.rules, game.variant.defaults];
  const changed = optionsOf(game).filter(
    ([option]) => `${Reflect.get(chosen, option)}` !== `${Reflect.get(usual, option)}`,
  );
  const lines = changed.map(([option]) => meaning(option, Reflect.get(chosen, option)));
  return lines.length > 0 && h("div.ours", null, part([t.guide.atThisTable], bullets(lines)));
}

/** @param {Game} game */
function elsewhere(game) {
  const lines = optionsOf(game).flatMap(([option, values]) => {
    const others = values.filter((value) => `${value}` !== `${Reflect.get(game.rules, option)}`);
    if (option === "target" && others.length) return t.guide.targets(listed(others.map(String), "disjunction"));
    return others.map((value) => meaning(option, value));
  });
  return part(t.guide.elsewhere, bullets(lines));
}

/** @param {Game} game @param {(option: string) => string} rule Says what an option means in this game. */
function brazilian(game, rule) {
  const [{ guide }, { variant, rules }] = [t, game];
  const manilhas = variant.has_vira ? EXAMPLE.manilhas : variant.manilhas;
  const best = figure(game, [...manilhas].reverse(), guide.manilhasInOrder, manilhas);
  const [fold, play] = valuesOf(game);
  return [
    part(guide.order, order(game)),
    variant.has_vira
      ? part(guide.vira, h("div.figures", null, figure(game, [EXAMPLE.vira], "Vira"), best))
      : part(guide.fixed, best),
    part([...guide.ties, rule("tie_lead")]),
    part(guide.calls, ladder(game)),
    part(guide.faceDown),
    rules.concede && part([guide.giveUp, rule("concede")]),
    variant.final_at !== null && [
      part([t.table.finalHand(variant.final_at), guide.final(variant.final_at, play, fold)]),
      part([t.table.ironHand, guide.iron(variant.final_at, fold), rule("iron_hand")]),
    ],
  ];
}

/** @param {Game} game */
function page(game) {
  const rule = (/** @type {string} */ option) => meaning(option, Reflect.get(game.rules, option));
  return [
    atThisTable(game),
    part(t.guide.goal(game.rules.target, cardsOf(game).deck.length)),
    part(t.guide.turns),
    (deckOf(game.variant.name) === "spanish" ? spanish : brazilian)(game, rule),
    signals(game.variant, game.signals),
    elsewhere(game),
  ];
}

/** @param {Room | VariantName} [from] A table, or a game. */
export function openRules(from = chosenGame()) {
  const table = typeof from === "string" ? null : from;
  let shown = typeof from === "string" ? from : from.variant;
  openSheet(() => {
    const variant = variants.get(shown);
    const picker = choice(h("legend.unseen", null, t.home.game), {
      name: "rules",
      values: GAMES,
      chosen: shown,
      label: (game) => t.games[game].short,
      choose: (game) => {
        shown = game;
      },
    });
    const here = table?.variant === shown ? table : null;
    const rules =
      variant && page({ variant, rules: here?.rules ?? variant.defaults, signals: here?.signals ?? "risky" });
    return { title: t.guide.rules, body: h("div.guide", null, picker, rules) };
  });
  attempt(loadVariants);
}
