// Each game's rules, with pictured cards. Card orders and ladders come from the server.

/** @import { Variant, VariantName } from "../protocol.js" */
import { loadVariants, variants } from "../api.js";
import { card, deckOf } from "../art/card.js";
import { choice } from "../choice.js";
import { h } from "../dom.js";
import { chosenGame, GAMES } from "../home/games.js";
import { t } from "../language.js";
import { attempt, openSheet } from "../shell.js";
import { callName } from "../table/words.js";
import { part } from "./part.js";

const EXAMPLE = { vira: "Jd", manilhas: ["Kd", "Ks", "Kh", "Kc"] };
/** @type {[cards: string[], count: string][]} */
const ENVIDO_EXAMPLES = [
  [["7o", "6o", "1e"], "20 + 7 + 6 = 33"],
  [["12b", "5b", "4c"], "20 + 0 + 5 = 25"],
  [["12b", "5o", "4c"], "5"],
];

/** @param {Variant} variant @param {string[]} codes @param {string} caption @param {string[]} [manilhas] */
function figure(variant, codes, caption, manilhas) {
  const cards = codes.map((code) => card(code, deckOf(variant.name), manilhas));
  const style = { "--columns": cards.length > 6 ? 5 : cards.length };
  return h("figure", { style }, h("div.cards", null, cards), h("figcaption", null, caption));
}

/** One card for each strength, strongest first, in changing suits. @param {Variant} variant */
function order(variant) {
  const groups = variant.order.filter((group) => !variant.manilhas.includes(group[0])).reverse();
  const codes = groups.map((group, index) => group[index % group.length]);
  return figure(variant, codes, t.guide.strongestFirst);
}

/** @param {Variant} variant */
function ladder({ name, ladder: [first, ...values] }) {
  const steps = values.map((value, step) => h("li", null, h("b", null, value), callName(name, step ? value : null)));
  return h("ol.ladder", null, h("li", null, h("b", null, first), t.guide.noCall), steps);
}

/** @param {Variant} variant */
function brazilian(variant) {
  const { guide } = t;
  const manilhas = variant.has_vira ? EXAMPLE.manilhas : variant.manilhas;
  const best = figure(variant, [...manilhas].reverse(), guide.manilhasInOrder, manilhas);
  const [fold, play] = variant.ladder;
  return [
    part(guide.order, order(variant)),
    variant.has_vira
      ? part(guide.vira, h("div.figures", null, figure(variant, [EXAMPLE.vira], "Vira"), best))
      : part(guide.fixed, best),
    part(guide.ties),
    part(guide.calls, ladder(variant)),
    part(guide.faceDown),
    variant.final_at !== null && [
      part([t.table.finalHand(variant.final_at), guide.final(variant.final_at, play, fold)]),
      part([t.table.ironHand, guide.iron(variant.final_at, fold)]),
    ],
  ];
}

/** @param {Variant} variant */
function argentine(variant) {
  const { guide } = t;
  const examples = ENVIDO_EXAMPLES.map(([codes, count]) => figure(variant, codes, count));
  return [
    part(guide.spanishOrder, order(variant)),
    part(guide.pardas),
    part(guide.cantos, ladder(variant)),
    part(guide.envido, h("div.figures", null, examples)),
    part(guide.envidoCalls),
    part(guide.mazo),
  ];
}

/** @param {VariantName} [name] */
export function openRules(name = chosenGame()) {
  let shown = name;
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
    const rules = variant && [
      part(t.guide.goal(variant.target, variant.order.flat().length)),
      shown === "argentino" ? argentine(variant) : brazilian(variant),
    ];
    return { title: t.guide.rules, body: h("div.guide", null, picker, rules) };
  });
  attempt(loadVariants);
}
