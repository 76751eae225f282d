// The log of a match, newest hand first. Older hands are folded, and show only how they ended.

/** @import { View } from "../dom.js" */
/** @import { HandRecord, HandResult } from "../protocol.js" */
/** @import { Entry } from "./logbook.js" */
/** @import { Scene } from "./scenes.js" */
/** @import { Signals } from "./signals.js" */
import { chip, deckOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { redraw } from "../shell.js";
import { Company } from "./company.js";
import { dialectOf } from "./dialects.js";
import { isPlay, sideBet } from "./events.js";
import { openHandOf } from "./scenes.js";
import { signalLines } from "./signals.js";
import { betResult, count, cry, handResult, reason, roundResult } from "./words.js";

/** The hands that the reader has opened or folded. @type {WeakMap<HandResult, boolean>} */
const opened = new WeakMap();

/** @param {Company} company @param {HandRecord} hand @param {Signals} [signals] */
function moves(company, hand, signals = {}) {
  const { variant, players } = company.room;
  /** @param {number} seat @param {View} what */
  const line = (seat, what) => h("li", { "data-tone": company.tone(seat) }, h("bdi", null, company.name(seat)), what);
  const bet = sideBet(hand);
  const settling = hand.events.findLast((event) => event.bet || event.type === "flor");
  let played = 0;
  const lines = hand.events.map((event) => {
    const what = isPlay(event)
      ? chip(event.card ?? null, deckOf(variant), hand.manilhas)
      : h("b", null, cry(variant, hand, event));
    const closesRound = isPlay(event) && ++played % players === 0;
    return [
      line(event.seat, [event.auto && h("small", null, event.late ? t.log.late : t.log.auto), what]),
      closesRound && h("li.verdict", null, roundResult(company, hand.takers[played / players - 1])),
      event === settling &&
        bet && [
          bet.said.map(({ seat }, index) => line(seat, h("b", null, count(variant, bet.said, index)))),
          h("li.verdict", null, betResult(company, bet)),
        ],
    ];
  });
  return h("ol", null, signalLines(company, signals), lines);
}

/** @param {Company} company @param {HandRecord} hand @param {View} [score] */
function heading({ room: { variant } }, { number, vira }, score) {
  const turned = vira && h("span", null, `${dialectOf(variant).vira} `, chip(vira, deckOf(variant)));
  return h("h3", null, h("span", null, t.log.hand(number)), turned, score);
}

/** The cards that made the winning envido or flor. @param {Company} company @param {HandResult | null} result */
export function proof(company, result) {
  const name = result?.flor_showdown ? "Flor" : "Envido";
  const shown = result?.flor_showdown?.shown ?? (result?.showdown ? [result.showdown] : []);
  return shown.map(({ seat, cards }) => {
    const chips = cards.map((code) => chip(code, "spanish", result?.manilhas));
    return h("span.proof", null, t.log.proof(name, company.short(seat)), chips);
  });
}

/** @param {Company} reader @param {Entry} entry @param {boolean} unfolded Until the reader says otherwise. */
export function finishedHand(reader, { hand, players, signals }, unfolded) {
  const company = reader.among(players);
  const open = opened.get(hand) ?? unfolded;
  const onclick = () => [opened.set(hand, !open), redraw()];
  const points = [company.near, 1 - company.near].map((team) => hand.score[team]);
  const outcome = [h("b", null, handResult(company, hand)), " ", reason(company, hand), " ", proof(company, hand)];
  return h(
    "section",
    { key: `${hand.number} ${hand.score}` },
    heading(company, hand, h("span.after-it", null, points.join(" × "))),
    h("button.outcome", { onclick, "aria-expanded": open }, h("span", null, outcome)),
    open && moves(company, hand, signals),
  );
}

/** @param {Scene} scene @param {Entry[]} finished The match's hands so far. */
export function log(scene, finished) {
  const [hand, company] = [openHandOf(scene), Company.dealtIn(scene.state)];
  const gone = company.players.flatMap((one, seat) => (one?.now === null && !one.bot ? company.short(seat) : []));
  return h(
    "div.log",
    null,
    hand && [
      heading(company, hand),
      moves(company, hand, scene.state),
      !hand.events.length && h("p.aside", null, t.log.nothing),
      gone.map((name) => h("p.aside", null, t.log.left(name))),
    ],
    finished.map((entry) => finishedHand(company, entry, entry === finished.at(-1))).reverse(),
  );
}
