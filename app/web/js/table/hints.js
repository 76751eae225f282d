// Hints. The server's Duck advises on the player's own frame; the page asks once a turn, and only shows the answer.

/** @import { Hint, Room, State } from "../protocol.js" */
/** @import { Stay } from "../room/stay.js" */
/** @import { Scene } from "./scenes.js" */
import { isUnsettled, Refusal, readHint, variants } from "../api.js";
import { rankOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { redraw } from "../shell.js";

const RETRY_MS = 3000;

/** @param {Room} room */
const isForLearners = ({ variant }) => variant === "simplificado";
/** The learners' game has a switch of its own, which starts on. @param {Room} room */
const switchOf = (room) => (isForLearners(room) ? "hints" : "hintsElsewhere");

/** @param {Room} room */
export const wantsHints = (room) => room.hints && recall(switchOf(room), isForLearners(room));
/** @param {Room} room */
export const toggleHints = (room) => remember(switchOf(room), !wantsHints(room));

/** Names all that a hint rests on. A signal can change the advice within a turn. @param {State} state */
const questionIn = ({ turn, you, signals }) => `${turn} ${you} ${signals?.length}`;

export class Hints {
  /** @type {{question: string, hint?: Hint} | null} */
  #asked = null;
  #retry = 0;
  #stopped = false;

  /** @param {Stay} stay */
  constructor(stay) {
    this.stay = stay;
  }

  /** The advice for the newest frame, once it has come. */
  get latest() {
    const { state } = this.stay;
    const hint = state && wantsHints(state.room) && this.#asked?.question === questionIn(state) && this.#asked.hint;
    return hint && hint.turn === state.turn ? hint : null;
  }

  /** Asks about the newest frame, unless it has. A reply that is lost is asked for again. */
  async ask() {
    const { id, state, keys } = this.stay;
    if (this.#stopped || !state?.legal.length || !wantsHints(state.room)) return;
    if (this.#asked?.question === questionIn(state)) return;
    /** @type {{question: string, hint?: Hint}} */
    const asked = { question: questionIn(state) };
    this.#asked = asked;
    clearTimeout(this.#retry);
    try {
      asked.hint = await readHint(id, keys.token);
      redraw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#asked !== asked) return;
      this.#asked = null;
      if (isUnsettled(error) || error.code === "rate_limited") this.#retry = setTimeout(() => this.ask(), RETRY_MS);
    }
  }

  stop() {
    this.#stopped = true;
  }
}

/** For learners, this hand's ranks in a row, with its manilhas on top. @param {Scene} scene */
export function ranking({ state: { room }, hand: { manilhas } }) {
  const variant = isForLearners(room) && wantsHints(room) && variants.get(room.variant);
  if (!variant) return null;
  const cards = [...variant.order.flat().filter((code) => !manilhas.includes(code)), ...manilhas];
  const ranks = [...new Set(cards.map(rankOf))];
  const steps = ranks.map((rank, index) => h("b", { "data-manilha": index === ranks.length - 1 }, rank));
  return h("p.ranking", null, t.hints.weak, steps, t.hints.strong);
}
