// The log of the hand in play, and of the one before it.

/** @import { HandRecord, HandResult, Saying } from "../protocol.js" */
/** @import { Company } from "../room/company.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { chip, deckOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { openSheet } from "../shell.js";
import { isPlay, openHandOf } from "./scenes.js";
import { count, cry, envidoResult, handResult, reason, roundResult } from "./words.js";

/**
 * @param {Company} company
 * @param {HandRecord} hand
 * @param {Saying[]} said
 * @param {import("../protocol.js").EnvidoResult | null | undefined} envido
 */
function entries(company, hand, said, envido) {
  const { variant, players } = company.room;
  /** @param {number} seat @param {import("../dom.js").View} what */
  const line = (seat, what) => h("li", { "data-tone": company.tone(seat) }, h("bdi", null, company.name(seat)), what);
  let played = 0;
  return hand.events.map((event) => {
    const what = isPlay(event)
      ? chip(event.card ?? null, deckOf(variant), hand.manilhas)
      : h("b", null, cry(variant, event));
    const closesRound = isPlay(event) && ++played % players === 0;
    return [
      line(event.seat, [event.auto && h("small", null, t.log.auto), what]),
      closesRound && h("li.verdict", null, roundResult(company, hand.takers[played / players - 1])),
      event.bet && said.map((saying, index) => line(saying.seat, h("b", null, count(saying, index)))),
      event.bet && envido && h("li.verdict", null, envidoResult(company, envido)),
    ];
  });
}

/** @param {HandRecord} hand */
function heading({ number, vira }) {
  return h("h3", null, t.log.hand(number), vira && h("span", null, "Vira ", chip(vira, "french")));
}

/** @param {Company} company @param {HandResult} result */
function finished(company, result) {
  return [
    heading(result),
    h("ol", null, entries(company, result, result.showdown?.said ?? [], result.envido)),
    h(
      "p.outcome",
      null,
      h("b", null, handResult(company, result)),
      " ",
      reason(company, result),
      " ",
      proof(company, result),
    ),
  ];
}

/** The cards that made the envido's winning count. @param {Company} company @param {HandResult | null} result */
export function proof(company, result) {
  const shown = result?.showdown;
  const chips = shown?.cards.map((code) => chip(code, "spanish"));
  return shown && h("span.proof", null, t.log.proof(company.short(shown.seat)), chips);
}

/** @param {Company} company @param {Scene} scene */
export function log(company, scene) {
  const [hand, last] = [openHandOf(scene), scene.state.last_hand];
  const lines = hand && entries(company, hand, hand.envido?.said ?? [], hand.envido?.result);
  return h(
    "div.log",
    null,
    hand && [heading(hand), lines?.length ? h("ol", null, lines) : h("p.aside", null, t.log.nothing)],
    last && finished(company, last),
  );
}

/** @param {Visit} visit */
export function openLog(visit) {
  openSheet(() => ({ title: t.log.title, body: visit.director.scene && log(visit.company, visit.director.scene) }));
}
