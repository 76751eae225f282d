// The line above the player's cards: what is happening now, and why.

/** @import { Action, Hand } from "../protocol.js" */
/** @import { View } from "../dom.js" */
/** @import { SideBet } from "./events.js" */
/** @import { Scene } from "./scenes.js" */
import { cardName, deckOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { listed } from "./company.js";
import { nounsOf } from "./dialects.js";
import { openEnvido, openFlor, sideBet, waitingCall } from "./events.js";
import { proof } from "./log.js";
import { openHandOf, resultOf } from "./scenes.js";
import * as words from "./words.js";

/** @typedef {{caller?: string, title: string, detail?: string, tone?: string}} Prompt */
/** @typedef {{legal: Action[], armed: string | null}} Asked What the player may do, and has begun to. */

/** The call that waits for an answer, if one does. @param {Scene} scene @param {Hand} hand @param {string} answer */
function call({ company }, hand, answer) {
  const { variant } = company.room;
  const [envido, flor] = [openEnvido(hand), openFlor(hand)];
  if (flor && !flor.chain.length) return { title: t.table.florAgainstFlor, detail: answer };
  const event = (envido ?? flor)?.chain.at(-1) ?? waitingCall(hand);
  if (!event) return null;
  const chain = envido && envido.chain.length > 1 ? `${words.chainOf(variant, hand)} · ` : "";
  const caller = event.seat === company.you ? t.you : company.name(event.seat);
  return { caller, title: words.cry(variant, hand, event), detail: chain + answer };
}

/** Who of the player's team has left the question to whom, if anyone has. @param {Scene} scene */
export function deferral({ company, state: { deferred = [], waiting_for: asked } }) {
  const { done, byPartner } = t.signals.defer;
  if (!deferred.length || !company.isMine(deferred[0] % 2)) return undefined;
  if (!deferred.includes(Number(company.you))) return byPartner(company.short(deferred[deferred.length - 1]));
  const others = asked.flatMap((seat) => (deferred.includes(seat) ? [] : company.short(seat)));
  return others.length ? done(listed(others, "disjunction")) : undefined;
}

/** @param {Scene} scene @param {Hand} hand @param {Asked} asked @returns {Prompt} */
function question(scene, hand, { legal, armed }) {
  const { company, state } = scene;
  const { round } = nounsOf(state.room.variant);
  const tone = legal.length ? "asked" : undefined;
  const waited = state.waiting_for.map((seat) => company.short(seat));
  const names = listed(waited, "disjunction");
  if (hand.decision) {
    const name = words.specialHand(scene);
    const title = tone ? t.table.decide(name) : t.table.deciding(name, names);
    return { title, detail: deferral(scene) ?? t.table.leads(company.who(hand.leader)), tone };
  }
  const waiting = call(scene, hand, tone ? (deferral(scene) ?? t.table.answer) : t.table.answering(names));
  if (waiting) return { ...waiting, tone };
  const decides = hand.rounds.at(-1) === null ? t.table.decides(round) : undefined;
  if (!tone) return { title: t.table.toPlay(company.who(state.waiting_for[0] ?? hand.to_play)), detail: decides };
  if (legal[0].type === "flor") return { title: t.table.haveFlor, detail: t.table.singFirst, tone };
  if (armed === "play_face_down") return { title: t.table.pickHidden, detail: t.table.hiddenLoses, tone };
  if (armed === "concede" && Number(hand.concede_value) > hand.value)
    return { title: t.table.yourTurn, detail: t.table.extraPoint, tone };
  const blind = scene.cards.some(({ card }) => card === null);
  return { title: t.table.yourTurn, detail: decides ?? (blind ? t.table.pickBlind : t.table.pick), tone };
}

/** @param {Scene} scene @returns {Prompt} */
function roundTaken({ company, plays, taker, hand }) {
  const { variant } = company.room;
  const best = plays.find(({ seat }) => seat === taker)?.card;
  const detail = best
    ? t.results.bestCard(cardName(best, deckOf(variant), hand.manilhas, variant))
    : t.results.nextDecides(nounsOf(variant).round);
  return { title: words.roundResult(company, taker), detail, tone: company.tone(taker) };
}

/** @param {Scene} scene @param {SideBet} bet @returns {Prompt} */
function betTaken({ company, hand }, bet) {
  const { said } = bet;
  const counts = said.map(
    ({ seat }, index) => `${company.short(seat)}: ${words.count(company.room.variant, said, index)}`,
  );
  const best = said.findLastIndex(({ count }) => count !== null);
  // Six sayings do not fit, and each is in its speaker's bubble.
  const told = best >= 0 && words.winsBySeat(said, best) ? [counts[best], t.results.equalCounts] : counts;
  const untold = hand.events.some((event) => event.bet) ? t.results.refused : t.results.onlyFlor;
  const detail = (told.length > 4 ? counts[best] : told.join(" · ")) || untold;
  return { title: words.betResult(company, bet), detail, tone: company.tone(bet.winner) };
}

/** @param {Scene} scene @param {Asked} [asked] @returns {Prompt} */
export function prompt(scene, asked = { legal: [], armed: null }) {
  const { company, kind } = scene;
  const [result, bet] = [resultOf(scene), sideBet(scene.hand)];
  if (kind === "match") return words.matchResult(scene);
  if (kind === "round") return roundTaken(scene);
  if (kind === "bet" && bet) return betTaken(scene, bet);
  if (!result) return question(scene, /** @type {Hand} */ (openHandOf(scene)), asked);
  const tone = company.tone(result.winner ?? bet?.winner ?? null);
  return { title: words.handResult(company, result), detail: words.reason(company, result), tone };
}

/** @param {Scene} scene @param {Prompt} said @param {View} [line] In place of its detail. */
export function promptBox(scene, { caller, title, detail, tone }, line = detail) {
  return h(
    "div.prompt",
    { id: "prompt", tabindex: -1, "data-tone": tone },
    h("h2", { key: title }, caller ? [h("bdi", null, caller), h("span", null, `: ${title}`)] : title),
    h("p", null, line, " ", proof(scene.company, resultOf(scene))),
  );
}
