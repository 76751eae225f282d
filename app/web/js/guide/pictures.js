// The pictures in the rules. Card orders and ladders come from the server.

/** @import { Room, RulesView, Variant } from "../protocol.js" */
import { card, deckOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { callName } from "../table/words.js";

/** @typedef {{variant: Variant, rules: RulesView, signals: Room["signals"]}} Game A variant, under one table's rules or its usual ones. */

/** @param {Game} game */
export const cardsOf = ({ variant, rules }) => variant.decks[rules.deck ?? "full"] ?? variant;
/** @param {Game} game */
export const valuesOf = ({ variant, rules }) => rules.ladder ?? variant.ladder;

/** @param {Game} game @param {string[]} codes @param {string} caption @param {string[]} [manilhas] */
export function figure({ variant }, codes, caption, manilhas) {
  const cards = codes.map((code) => card(code, deckOf(variant.name), manilhas));
  const style = { "--columns": cards.length > 6 ? 5 : cards.length };
  return h("figure", { style }, h("div.cards", null, cards), h("figcaption", null, caption));
}

/** One card for each strength, strongest first, in changing suits. @param {Game} game */
export function order(game) {
  const groups = cardsOf(game).order.filter((group) => !game.variant.manilhas.includes(group[0]));
  const codes = groups.reverse().map((group, index) => group[index % group.length]);
  return figure(game, codes, t.guide.strongestFirst);
}

/** @param {Game} game */
export function ladder(game) {
  const [first, ...values] = valuesOf(game);
  const steps = values.map((value, step) =>
    h("li", null, h("b", null, value), callName(game.variant.name, step ? value : null)),
  );
  return h("ol.ladder", null, h("li", null, h("b", null, first), t.guide.noCall), steps);
}
