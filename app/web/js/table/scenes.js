// The server moves on at once: the card that ends a round is already off the table in the frame that reports it, and
// the frame that ends a hand holds the next deal. Scenes put those moments back, so that they can be seen.

/** @import { Action, Hand, HandEvent, HandRecord, HandResult, HeldCard, Play, State } from "../protocol.js" */

/**
 * @typedef {object} Scene
 * @property {"live" | "round" | "envido" | "hand" | "match"} kind Only a live scene offers actions.
 * @property {State} state The frame that it came from.
 * @property {HandRecord} hand
 * @property {number} value What the hand is worth.
 * @property {Play[]} plays The cards on the table.
 * @property {number | null} taker The seat whose card is the best of them.
 * @property {HeldCard[]} cards The player's own.
 * @property {HandEvent[]} news What happened since the scene before.
 * @property {number} hold For how many milliseconds it stays when another is waiting.
 */

const HOLD = { deal: 700, card: 450, word: 1100, round: 1600, envido: 1800, saying: 650, hand: 3400, match: 2000 };

/** @param {HandEvent} event */
export const isPlay = (event) => event.type === "play" || event.type === "play_face_down";

/** @param {HandRecord} hand @param {number} round @param {number} players @returns {Play[]} */
function playsOf(hand, round, players) {
  const plays = hand.events.filter(isPlay).slice(round * players, (round + 1) * players);
  return plays.map(({ seat, card }) => ({ seat, card: card ?? null }));
}

/** @param {HandRecord} hand @param {number} seat */
export const cardsLeft = (hand, seat) => 3 - hand.events.filter((event) => isPlay(event) && event.seat === seat).length;

/** The truco or raise that waits. @param {Hand} hand */
export const waitingCall = (hand) =>
  hand.call && hand.events.findLast(({ type }) => type === "truco" || type === "raise");

/** @param {State} before @param {HandResult} result @param {Action | undefined} sent */
function heldAtEnd(before, result, sent) {
  if (before.you === null || before.hand?.number !== result.number) return [];
  const left = cardsLeft(result, before.you);
  const unseen = before.cards.filter(({ card }) => !card || !result.events.some((event) => event.card === card));
  return unseen.filter(({ slot }) => unseen.length === left || slot !== sent?.slot).slice(0, left);
}

/** @param {State} before @param {State} state @param {HandResult} result @param {Action | undefined} sent @returns {Scene} */
function handEnd(before, state, result, sent) {
  const playedOut = result.ending === "rounds" || result.ending === "void";
  const round = result.rounds.length - Number(playedOut);
  const seen = before.hand?.number === result.number ? before.hand.events.length : result.events.length - 1;
  return {
    kind: "hand",
    state: { ...state, envido_count: before.envido_count },
    hand: result,
    value: result.points || (before.hand?.value ?? 0),
    plays: playsOf(result, round, state.room.players),
    taker: result.takers[round] ?? null,
    cards: heldAtEnd(before, result, sent),
    news: result.events.slice(seen),
    hold: HOLD.hand + (result.showdown ? HOLD.envido : 0),
  };
}

/**
 * The scenes that lead from one frame to a later one, however many were skipped. The last shows `state` as it is.
 * @param {State | null} before
 * @param {State} state
 * @param {Action} [sent] What the player answered to `before`.
 * @returns {Scene[]}
 */
export function scenesBetween(before, state, sent) {
  const { hand, last_hand: result, cards } = state;
  const ended = before?.hand && result && result.number >= before.hand.number;
  const scenes = ended ? [handEnd(before, state, result, sent)] : [];
  if (!hand) {
    const empty = { value: 0, plays: [], taker: null, cards, news: [], hold: HOLD.match };
    return result ? [...scenes, { kind: "match", state, hand: result, ...empty }] : [];
  }
  const earlier = before?.hand?.number === hand.number ? before.hand : null;
  const news = before ? hand.events.slice(earlier?.events.length ?? 0) : [];
  const last = news.at(-1);
  const hold = last ? HOLD[isPlay(last) ? "card" : "word"] : HOLD.deal;
  /** @type {Scene} */
  const live = {
    kind: "live",
    state,
    hand,
    value: hand.value,
    plays: hand.table,
    taker: hand.winning,
    cards,
    news,
    hold,
  };
  if (before && hand.rounds.length > (earlier?.rounds.length ?? 0)) {
    const round = hand.rounds.length - 1;
    const plays = playsOf(hand, round, state.room.players);
    scenes.push({ ...live, kind: "round", plays, taker: hand.takers[round], hold: HOLD.round });
  } else if (before && hand.envido?.result && !earlier?.envido?.result) {
    scenes.push({ ...live, kind: "envido", hold: HOLD.envido + HOLD.saying * hand.envido.said.length });
  } else return [...scenes, live];
  return [...scenes, { ...live, news: [], hold: 0 }];
}

/** @param {Scene} scene @returns {HandResult | null} */
export const resultOf = (scene) => (scene.kind === "hand" || scene.kind === "match" ? scene.state.last_hand : null);

/** The hand in play, unless the scene still shows the one before it. @param {Scene} scene */
export const openHandOf = (scene) => (resultOf(scene) ? null : scene.state.hand);

/** Whether it tells who scored, and stays until "Continue" or its time is up. @param {Scene} scene */
export const isVerdict = (scene) => scene.kind === "hand" || scene.kind === "envido";
