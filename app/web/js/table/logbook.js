// The hands that have been played, and who played them. Frames bring them one at a time, and the table's history
// fills any gap.

/** @import { HandRecord, HandResult, History, State } from "../protocol.js" */
/** @import { Company, Player } from "./company.js" */
/** @import { Signals } from "./signals.js" */
import { Refusal } from "../api.js";

/** @typedef {{hand: HandResult, players: (Player | null)[], signals?: Signals}} Entry Only frames bring signals. */

/** A series goes on by itself, so someone may have missed the end of the match before this one. */
const HANDS_BEFORE_MATCH = 30;

/** Hands carry no id, and each match numbers its own from 1. @param {HandResult} hand */
const mark = ({ number, score, vira, events }) =>
  `${number} ${score} ${vira} ${events.map(({ seat, type, card }) => [seat, type, card])}`;

export class Logbook {
  /** Oldest first. @type {Entry[]} */
  #entries = [];
  #hasGap = false;

  /** @param {(last: number) => Promise<History>} readHistory */
  constructor(readHistory) {
    this.readHistory = readHistory;
  }

  /** @param {State} state @param {State | null} before */
  take({ room, last_hand: hand }, before) {
    const sameMatch = before?.room.match_id === room.match_id;
    if (!sameMatch && (before ? before.hand : room.tally.some(Boolean))) this.#hasGap = true;
    if (!hand || (sameMatch && before?.last_hand?.number === hand.number)) return;
    const seen = sameMatch && before?.hand?.number === hand.number ? before.room : null;
    if (!seen) this.#hasGap = true;
    const { lineup, seats } = seen ?? room;
    const signals = seen && before ? { signals: before.signals, signalled: before.signalled } : {};
    // The history may have brought it first.
    const early = this.#entries.slice(-2).find((entry) => mark(entry.hand) === mark(hand));
    if (early) early.signals = signals;
    else this.#entries.push({ hand, players: lineup ?? seats, signals });
  }

  /** Fetches what the frames did not bring. If that fails, the next call tries again. @param {State} state */
  async fill(state) {
    if (!this.#hasGap) return;
    this.#hasGap = false;
    const known = this.#entries.length;
    try {
      const { hands, players } = await this.readHistory((state.last_hand?.number ?? 0) + HANDS_BEFORE_MATCH);
      const since = this.#entries.slice(Math.max(0, known - 1));
      const named = (/** @type {number} */ index) => (players[index].length ? players[index] : state.room.seats);
      const signals = new Map(this.#entries.map((entry) => [mark(entry.hand), entry.signals]));
      this.#entries = hands.map((hand, index) => ({ hand, players: named(index), signals: signals.get(mark(hand)) }));
      this.#entries.push(...since.filter(({ hand }) => this.#indexOf(hand) < 0));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#hasGap = true;
    }
  }

  /** The hands of a match, as far as that one. @param {HandResult | null} last */
  upTo(last) {
    const end = last ? this.#indexOf(last) + 1 : 0;
    const entries = this.#entries.slice(0, end);
    const first = entries.findLastIndex(({ hand }, index) => hand.number <= (entries[index - 1]?.hand.number ?? 0));
    return entries.slice(Math.max(0, first));
  }

  /**
   * The finished hands from the first move that was made for the player since their own last one.
   * @param {Company} company
   * @param {HandRecord | null} open The hand in play.
   */
  missedBy(company, open) {
    if (open?.events.some(({ seat, auto }) => seat === company.you && !auto)) return [];
    let first = this.#entries.length;
    for (const [index, { hand, players }] of [...this.#entries.entries()].reverse()) {
      const { you } = company.among(players);
      const moves = hand.events.filter(({ seat }) => seat === you);
      if (moves.at(-1)?.auto) first = index;
      if (you === null || moves.some(({ auto }) => !auto)) break;
    }
    return this.#entries.slice(first);
  }

  /** @param {HandResult} hand */
  #indexOf(hand) {
    const wanted = mark(hand);
    return this.#entries.findLastIndex((entry) => mark(entry.hand) === wanted);
  }
}
