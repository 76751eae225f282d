// The rules of the games with the Spanish deck: Argentine, Gaúcho and Uruguayan.

/** @import { Game } from "./pictures.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { listed } from "../table/company.js";
import { dialectOf } from "../table/dialects.js";
import { part } from "./part.js";
import { figure, ladder, order } from "./pictures.js";

/** Three cards and their count. @type {Record<string, [cards: string, count: string][]>} */
const EXAMPLES = {
  envido: [
    ["7o 6o 1e", "20 + 7 + 6 = 33"],
    ["12b 5b 4c", "20 + 0 + 5 = 25"],
    ["12b 5o 4c", "5"],
  ],
  flor: [["7c 5c 11c", "20 + 7 + 5 + 0 = 32"]],
  piezas: [
    ["2o 7e 4c", "Envido: 20 + 10 + 7 = 37"],
    ["11o 6b 3b", "Flor: 20 + 7 + 6 + 3 = 36"],
  ],
};
/** Weakest first: with the 3 of coins for a muestra, and with the 4. */
const PIEZAS = { usual: ["10o", "11o", "5o", "4o", "2o"], standIn: ["10o", "11o", "5o", "12o", "2o"] };

/** @param {Game} game @param {string} name @param {string[]} [piezas] */
function examples(game, name, piezas) {
  return h(
    "div.figures",
    null,
    EXAMPLES[name].map(([cards, count]) => figure(game, cards.split(" "), count, piezas)),
  );
}

/** @param {Game} game @param {string} muestra @param {string[]} piezas */
function turnedUp(game, muestra, piezas) {
  const best = figure(game, [...piezas].reverse(), t.guide.piezasInOrder, piezas);
  return h("div.figures", null, figure(game, [muestra], "Muestra"), best);
}

/** What each answer to a flor is worth. @param {Game} game */
function florTable({ variant }) {
  const [{ bets }, words] = [dialectOf(variant.name), t.guide.florTable];
  const rows = [
    [words.none, 4, 3],
    [bets.contraflor, 6, 4],
    [bets.contraflor_al_resto, "falta", 4],
    [words.both, "falta", 6],
  ];
  const titles = [words.bet, words.accept, words.fold].map((title) => h("th", { scope: "col" }, title));
  const lines = rows.map(([bet, ...points]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, bet),
      points.map((cell) => h("td", null, cell)),
    ),
  );
  return h("table", null, h("thead", null, h("tr", null, titles)), h("tbody", null, lines));
}

/** @param {Game} game @param {(option: string) => string} rule Says what an option means in this game. */
export function spanish(game, rule) {
  const [{ guide }, { variant, rules }] = [t, game];
  const { buttons, exclaim } = dialectOf(variant.name);
  const counts = listed(variant.piezas.map(({ count }) => String(count)).reverse());
  const [florTitle, ...flor] = guide.flor;
  return [
    variant.name === "gaucho" && part(guide.gaucho),
    part(guide.spanishOrder, order(game)),
    counts &&
      part(guide.muestra, [
        turnedUp(game, "3o", PIEZAS.usual),
        h("p", null, guide.standIn),
        turnedUp(game, "4o", PIEZAS.standIn),
      ]),
    part([...guide.pardas, rule("tie_lead")]),
    part([exclaim("Truco"), guide.cantos(buttons)], ladder(game)),
    part(guide.envido, examples(game, "envido")),
    counts && [h("p", null, guide.piezaCounts(counts)), examples(game, "piezas", PIEZAS.usual)],
    part([...guide.envidoCalls, rule("falta")]),
    rules.flor
      ? part([florTitle, rule("flor"), ...flor], [examples(game, "flor"), florTable(game)])
      : part([florTitle, rule("flor")]),
    part([guide.giveUp, rules.concede ? `${rule("concede")} ${guide.extraPoint}` : rule("concede")]),
  ];
}
