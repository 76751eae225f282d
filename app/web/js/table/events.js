// What can be read from a hand's record, be the hand in play or finished.

/** @import { Hand, HandEvent, HandRecord, Play, Saying } from "../protocol.js" */

/** @typedef {{name: "envido" | "flor", winner: number, points: number, said: Saying[]}} SideBet */

/** @param {HandEvent} event */
export const isPlay = (event) => event.type === "play" || event.type === "play_face_down";

/** @param {HandRecord} hand @param {number} round @param {number} players @returns {Play[]} */
export function playsOf(hand, round, players) {
  const plays = hand.events.filter(isPlay).slice(round * players, (round + 1) * players);
  return plays.map(({ seat, card }) => ({ seat, card: card ?? null }));
}

/** @param {HandRecord} hand @param {number} seat */
export const cardsLeft = (hand, seat) => 3 - hand.events.filter((event) => isPlay(event) && event.seat === seat).length;

/** The truco or raise that waits. @param {Hand} hand */
export const waitingCall = (hand) =>
  hand.call && hand.events.findLast(({ type }) => type === "truco" || type === "raise");

/** The envido that waits for an answer. @param {Hand} hand */
export const openEnvido = ({ envido }) => (envido && !envido.result ? envido : null);

/** The flor that waits for an answer. @param {Hand} hand */
export const openFlor = ({ flor }) => (flor?.accept ? flor : null);

/** The hand's envido or flor, once it is settled. No hand has both. @param {HandRecord} hand @returns {SideBet | null} */
export function sideBet(hand) {
  const name = hand.flor ? "flor" : "envido";
  const [result, said] =
    "to_play" in hand
      ? [hand[name]?.result, hand[name]?.said]
      : [hand[name], (hand.flor_showdown ?? hand.showdown)?.said];
  return result ? { name, ...result, said: said ?? [] } : null;
}
