// A finished match as the scenes that a live table would have shown. The server tells how the table stood before each
// move, so no rule is known here.

/** @import { HandRecord, HeldCard, MatchHand, MatchPlayer, MatchRecord, Room, State } from "../protocol.js" */
/** @import { Scene } from "../table/scenes.js" */
import { readSteps } from "../api.js";
import { cardsLeft } from "../table/events.js";
import { sceneOf, scenesBetween } from "../table/scenes.js";

/** @param {MatchRecord} match @param {MatchPlayer[]} players @returns {Room} */
function roomOf({ id, room, variant, rules, practice, title, ending }, players) {
  const seats = players.map((player) => ({ ...player, connected: true, away: false, ready: false }));
  return {
    ...{ id: room, match_id: id, variant, rules, practice, title, ending, seats, players: seats.length },
    ...{ status: "finished", start: "by_host", absence: "wait", forfeit_seconds: 0, fill_seconds: null },
    ...{ turn_seconds: null, bot_delay_ms: 0, public: false, paused: false, latecomers: false, locked: true },
    ...{ best_of: 1, series: { wins: [0, 0], winner: null }, tally: [0, 0] },
    ...{ host_seat: null, watchers: 0, queue: [], lineup: null, signals: "off", hints: false },
  };
}

/**
 * The cards that a seat still held. Which one went face-down is recorded nowhere, so after that play the last card
 * is known only if it was later shown.
 * @param {string[]} dealt @param {number} seat @param {HandRecord} now @param {MatchHand} whole
 * @returns {HeldCard[]}
 */
function held(dealt, seat, now, whole) {
  const shownIn = (/** @type {HandRecord} */ { events }, /** @type {string} */ code) =>
    events.some(({ card }) => card === code);
  const unseen = dealt.flatMap((card, slot) => (shownIn(now, card) ? [] : { slot, card }));
  const left = cardsLeft(now, seat);
  if (unseen.length === left) return unseen;
  return left ? [unseen.find(({ card }) => shownIn(whole, card)) ?? { slot: unseen[0].slot, card: null }] : [];
}

export class Reel {
  /** @type {Map<number, Promise<Scene[]>>} */
  #parts = new Map();

  /** @param {MatchRecord} match @param {MatchRecord[]} own The same match, as each of the viewer's tokens reads it. */
  constructor(match, own) {
    this.match = match;
    this.own = own;
    /** A part is the index of a hand, or this: the match's result. */
    this.end = match.hands.length;
  }

  /** @param {number} part */
  playersIn(part) {
    const { players, seats } = this.match;
    return players[part]?.length ? players[part] : seats;
  }

  /** Fetched once. Rejects with a `Refusal`, and can then be tried again. @param {number} part */
  scenes(part) {
    const scenes = this.#parts.get(part) ?? (part === this.end ? this.#result() : this.#hand(part));
    this.#parts.set(part, scenes);
    scenes.catch(() => this.#parts.delete(part));
    return scenes;
  }

  /** The result is shown from the viewer's seat, unless they had left it. */
  async #result() {
    const { score, winner } = this.match;
    const stayed = this.own.find(({ hands }) => hands.at(-1)?.dealt || !hands.some(({ dealt }) => dealt));
    return [/** @type {Scene} */ (sceneOf(this.#frame(this.end, stayed?.you ?? null, score, winner)))];
  }

  /** @param {number} part */
  async #hand(part) {
    const whole = this.match.hands[part];
    const own = this.own.find(({ hands }) => hands[part].dealt);
    const [you, dealt] = [own?.you ?? null, own?.hands[part].dealt ?? []];
    const { steps } = await readSteps(this.match.id, whole.number);
    /** @type {State[]} */
    const frames = steps.map(({ score, ...step }) => ({ ...this.#frame(part, you, score), ...step }));
    frames.push({ ...this.#frame(part, you, whole.score), last_hand: whole });
    const scenes = frames.flatMap((frame, index) => scenesBetween(frames[index - 1] ?? null, frame));
    // A frame with no hand in play also brings a match's result.
    return scenes.slice(0, -1).map((scene) => {
      scene.company.near = (you ?? this.own[0]?.you ?? 0) % 2;
      return { ...scene, cards: you === null ? [] : held(dealt, you, scene.hand, whole) };
    });
  }

  /** @param {number} part @param {number | null} you @param {number[]} score @param {number | null} winner @returns {State} */
  #frame(part, you, score, winner = null) {
    const { match } = this;
    return {
      ...{ type: "state", seq: 0, turn: 0, room: roomOf(match, this.playersIn(part)), you },
      ...{ match: { score, winner, target: match.rules.target }, hand: null, last_hand: null },
      ...{ waiting_for: [], time_left_ms: null, cards: [], partner_cards: null, legal: [] },
    };
  }
}
