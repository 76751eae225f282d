// Help for learners, in Simplificado. It reads the card order that the server publishes, and decides nothing.

/** @import { Hand } from "../protocol.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { variants } from "../api.js";
import { rankOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { openHandOf } from "./scenes.js";

export const LEARNERS_GAME = "simplificado";
export const wantsHints = () => recall("hints", true);
export const toggleHints = () => remember("hints", !wantsHints());

/** Groups of equal cards, weakest first, with this hand's manilhas on top. @param {Scene} scene */
function orderIn({ state, hand: { manilhas } }) {
  const variant = state.room.variant === LEARNERS_GAME && wantsHints() && variants.get(LEARNERS_GAME);
  return variant
    ? [...variant.order.filter(([code]) => !manilhas.includes(code)), ...manilhas.map((code) => [code])]
    : null;
}

/** @param {Scene} scene @param {Hand} hand @param {string[][]} order @returns {{text: string, winners: number[]}} */
function advice({ cards, state }, hand, order) {
  const strength = (/** @type {string | null} */ code) => order.findIndex((group) => group.includes(code ?? ""));
  const strong = cards.filter(({ card }) => strength(card) >= order.length - hand.manilhas.length - 1).length;
  const ours = (/** @type {number | null | undefined} */ seat) =>
    typeof seat === "number" && seat % 2 === Number(state.you) % 2;
  const good = strong + hand.takers.filter(ours).length >= 2;
  if (hand.call) return { text: good ? t.hints.accept : t.hints.fold, winners: [] };
  if (!hand.table.length)
    return {
      text: good && hand.events.every(({ type }) => type !== "truco") ? t.hints.call : t.hints.lead,
      winners: [],
    };
  if (ours(hand.winning)) return { text: t.hints.partner, winners: [] };
  const best = Math.max(...hand.table.map(({ card }) => strength(card)));
  const winners = cards.filter(({ card }) => strength(card) > best).map(({ slot }) => slot);
  const ties = cards.some(({ card }) => strength(card) === best);
  return { text: winners.length ? t.hints.beat : ties ? t.hints.tie : t.hints.discard, winners };
}

/** What to tell a learner who is being asked. @param {Visit} visit @param {Scene} scene */
export function hint(visit, scene) {
  const [order, hand] = [orderIn(scene), openHandOf(scene)];
  return order && hand && visit.legal.length && !visit.armed ? advice(scene, hand, order) : null;
}

/** This hand's ranks in a row. @param {Scene} scene */
export function ranking(scene) {
  const ranks = [...new Set(orderIn(scene)?.map(([code]) => rankOf(code)))];
  const steps = ranks.map((rank, index) => h("b", { "data-manilha": index === ranks.length - 1 }, rank));
  return ranks.length > 0 && h("p.ranking", null, t.hints.weak, steps, t.hints.strong);
}
