// The server moves on at once: the card that ends a round is already off the table in the frame that reports it, and
// the frame that ends a hand holds the next deal. Scenes put those moments back, so that they can be seen.
// A scene is all that the felt, the scoreboard and the prompt need, whether its frames are live or not.

/** @import { Action, Hand, HandEvent, HandRecord, HandResult, HeldCard, Play, State } from "../protocol.js" */
import { Company } from "./company.js";
import { cardsLeft, isPlay, playsOf, sideBet } from "./events.js";

/**
 * @typedef {object} Scene
 * @property {"live" | "round" | "bet" | "hand" | "match"} kind Only a live scene offers actions; the rest are results.
 * @property {State} state The frame that it came from.
 * @property {Company} company Those who are playing, or who played.
 * @property {HandRecord} hand
 * @property {number[]} score
 * @property {number} value What the hand is worth.
 * @property {Play[]} plays The cards on the table.
 * @property {number | null} taker The seat whose card is the best of them.
 * @property {HeldCard[]} cards The player's own.
 * @property {HandEvent[]} news What happened since the scene before.
 * @property {number} hold For how many milliseconds it stays when another is waiting.
 */

const HOLD = {
  deal: 700,
  card: 450,
  word: 1100,
  round: 1600,
  bet: 1800,
  saying: 650,
  partners: 3000,
  hand: 3400,
  match: 4000,
};
/** A walkover can end a match before any hand is dealt. @type {HandResult} */
const NO_HAND = {
  ...{ number: 0, kind: "normal", leader: 0, vira: null, manilhas: [], rounds: [], takers: [], events: [] },
  ...{ winner: null, points: 0, ending: "void", score: [0, 0] },
};

/** @param {State} before @param {HandResult} result @param {Action | undefined} sent */
function heldAtEnd(before, result, sent) {
  if (before.you === null || before.hand?.number !== result.number) return [];
  const left = cardsLeft(result, before.you);
  const unseen = before.cards.filter(({ card }) => !card || !result.events.some((event) => event.card === card));
  return unseen.filter(({ slot }) => unseen.length === left || slot !== sent?.slot).slice(0, left);
}

/** The envido or flor of the scene's hand, if it was settled since. @param {Scene} scene @param {Hand | null} earlier */
function betSettled(scene, earlier) {
  const bet = sideBet(scene.hand);
  if (!bet || (earlier && sideBet(earlier))) return [];
  return [/** @type {Scene} */ ({ ...scene, kind: "bet", hold: HOLD.bet + HOLD.saying * bet.said.length })];
}

/** What a frame says of its own hand, and the next deal's frame no longer does. @param {Partial<State>} state */
function ofTheHand({ envido_count, flor_count, shown_cards, signals, signalled }) {
  return { envido_count, flor_count, shown_cards, signals, signalled };
}

/** @param {State} before @param {State} state @param {HandResult} result @param {Action | undefined} sent */
function handEnd(before, state, result, sent) {
  const earlier = before.hand?.number === result.number ? before.hand : null;
  const playedOut = result.ending === "rounds" || result.ending === "void";
  const round = result.rounds.length - Number(playedOut);
  const proofs = result.flor_showdown?.shown.length ?? (result.showdown ? 1 : 0);
  /** @type {Scene} */
  const scene = {
    kind: "hand",
    state: { ...state, ...ofTheHand(earlier ? before : {}) },
    company: new Company(before.room, before.you),
    hand: result,
    score: result.score,
    value: result.points || (before.hand?.value ?? 0),
    plays: playsOf(result, round, state.room.players),
    taker: result.takers[round] ?? null,
    cards: heldAtEnd(before, result, sent),
    news: result.events.slice(earlier?.events.length ?? -1),
    hold: HOLD.hand + HOLD.bet * proofs,
  };
  const bet = betSettled({ ...scene, score: before.match?.score ?? result.score }, earlier);
  return [...bet, { ...scene, news: bet.length ? [] : scene.news }];
}

/** The table as that frame has it. Null before the first match. @param {State} state @returns {Scene | null} */
export function sceneOf(state) {
  const { match, hand, cards } = state;
  if (!match) return null;
  const common = { state, score: match.score, cards, news: [] };
  if (!hand) {
    const bare = { hand: state.last_hand ?? NO_HAND, value: 0, plays: [], taker: null };
    return { ...common, ...bare, kind: "match", company: Company.dealtIn(state), hold: HOLD.match };
  }
  const table = { hand, value: hand.value, plays: hand.table, taker: hand.winning };
  const hold = state.team_cards?.length ? HOLD.partners : HOLD.deal;
  return { ...common, ...table, kind: "live", company: new Company(state.room, state.you), hold };
}

/**
 * The scenes that lead from one frame to a later one, however many were skipped. The last shows `state` as it is.
 * @param {State | null} before
 * @param {State} state
 * @param {Action} [sent] What the player answered to `before`.
 * @returns {Scene[]}
 */
export function scenesBetween(before, state, sent) {
  const now = sceneOf(state);
  if (!now || !before) return now ? [now] : [];
  const { hand, last_hand: result } = state;
  const open = before.room.match_id === state.room.match_id ? before.hand : null;
  const ended = open && result && result.number >= open.number ? handEnd(before, state, result, sent) : [];
  if (!hand) return [...ended, now];

  const earlier = open?.number === hand.number ? open : null;
  const news = hand.events.slice(earlier?.events.length ?? 0);
  const last = news.at(-1);
  const results = betSettled(now, earlier);
  if (hand.rounds.length > (earlier?.rounds.length ?? 0)) {
    const round = hand.rounds.length - 1;
    const plays = playsOf(hand, round, state.room.players);
    results.push({ ...now, kind: "round", plays, taker: hand.takers[round], hold: HOLD.round });
  }
  const live = results.length
    ? { ...now, hold: 0 }
    : last
      ? { ...now, hold: HOLD[isPlay(last) ? "card" : "word"] }
      : now;
  const [first, ...rest] = [...results, live];
  return [...ended, { ...first, news }, ...rest];
}

/** The hand whose end the scene shows. @param {Scene} scene */
export const resultOf = ({ kind, hand }) => (kind === "hand" && "ending" in hand ? hand : null);

/** The hand in play, unless the scene still shows the one before it. @param {Scene} scene */
export const openHandOf = ({ hand }) => ("to_play" in hand ? hand : null);

/** Whether it tells who scored, and stays until "Continue" or its time is up. @param {Scene} scene */
export const isVerdict = (scene) => scene.kind === "hand" || scene.kind === "bet";

/** Whether it is there to be read, and so is not hurried when the screen is behind. @param {Scene} scene */
export const isForReading = (scene) => scene.kind !== "live" || Boolean(scene.state.team_cards?.length);
