// The line above the player's cards: what is happening now, and why.

/** @import { Hand } from "../protocol.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { cardName, deckOf } from "../art/card.js";
import { t } from "../language.js";
import { openHandOf, resultOf, waitingCall } from "./scenes.js";
import {
  chainOf,
  count,
  cry,
  envidoResult,
  handResult,
  matchResult,
  reason,
  roundResult,
  specialHand,
} from "./words.js";

/** @typedef {{caller?: string, title: string, detail?: string, tone?: string}} Prompt */

/** @param {Visit} visit @param {Scene} scene @param {Hand} hand @returns {Prompt} */
function question(visit, scene, hand) {
  const { company } = visit;
  const { room, waiting_for: waitingFor } = scene.state;
  const asked = visit.legal.length > 0;
  const tone = asked ? "asked" : undefined;
  const names = waitingFor.map((seat) => company.short(seat));
  if (hand.decision) {
    const title = asked ? t.table.decide(specialHand(scene)) : t.table.deciding(specialHand(scene), names);
    return { title, detail: t.table.leads(company.who(hand.leader)), tone };
  }
  const envido = hand.envido && !hand.envido.result ? hand.envido.chain.at(-1) : null;
  const call = envido ?? waitingCall(hand);
  if (call) {
    const caller = call.seat === company.you ? t.you : company.name(call.seat);
    const chain = envido && hand.envido?.chain.length !== 1 ? `${chainOf(hand)} · ` : "";
    return {
      caller,
      title: cry(room.variant, call),
      detail: chain + (asked ? t.table.answer : t.table.answering(names)),
      tone,
    };
  }
  if (!asked) return { title: t.table.toPlay(company.who(hand.to_play)) };
  if (visit.armed === "play_face_down") return { title: t.table.pickHidden, detail: t.table.hiddenLoses, tone };
  const blind = scene.cards.some(({ card }) => card === null);
  return { title: t.table.yourTurn, detail: blind ? t.table.pickBlind : t.table.pick, tone };
}

/** @param {Visit} visit @param {Scene} scene @returns {Prompt} */
export function prompt(visit, scene) {
  const { company } = visit;
  const [hand, result] = [openHandOf(scene), resultOf(scene)];
  if (result) {
    const winner = scene.state.match?.winner ?? 0;
    if (scene.kind === "match") return { title: matchResult(company, winner) };
    const tone = company.tone(result.winner ?? result.envido?.winner ?? null);
    return { title: handResult(company, result), detail: reason(company, result), tone };
  }
  if (scene.kind === "round") {
    const best = scene.plays.find(({ seat }) => seat === scene.taker)?.card;
    const name = best && cardName(best, deckOf(scene.state.room.variant), scene.hand.manilhas);
    const detail = name ? t.results.bestCard(name) : t.results.equalCards;
    return { title: roundResult(company, scene.taker), detail, tone: company.tone(scene.taker) };
  }
  if (scene.kind === "envido" && hand?.envido?.result) {
    const { result: won, said } = hand.envido;
    const counts = said.map((saying, index) => `${company.short(saying.seat)}: ${count(saying, index)}`).join(" · ");
    return { title: envidoResult(company, won), detail: counts || t.results.refused, tone: company.tone(won.winner) };
  }
  return question(visit, scene, /** @type {Hand} */ (hand));
}
