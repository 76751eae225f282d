// Tells each signal once, when the screen reaches it. What was told is remembered, so a reload does not tell it again.

/** @import { SeenSignal } from "../protocol.js" */
/** @import { Scene } from "./scenes.js" */
import { t } from "../language.js";
import { keepKeys, keysOf } from "../memory.js";
import { announce, redraw } from "../shell.js";
import { sound } from "../sound.js";
import { isCaught, told } from "./signals.js";

const CLOSE_UP_MS = 2600;

export class Glances {
  /** The signals that are news, by seat. @type {Map<number, SeenSignal>} */
  fresh = new Map();
  #seen;

  /** @param {string} id The table's. */
  constructor(id) {
    this.id = id;
    this.#seen = keysOf(id).signals;
  }

  /** @param {Scene | null} scene The one on screen. */
  take(scene) {
    if (!scene?.state.signals || scene.company.you === null || scene.kind === "match") return;
    const { company, state } = scene;
    const { signals = [], signalled = [] } = state;
    const hand = `${company.room.match_id} ${scene.hand.number} ${company.you}`;
    const seen = this.#seen?.hand === hand ? this.#seen : { read: 0, made: 0 };
    if (this.#seen?.hand !== hand) this.fresh.clear();
    if (signalled.length <= seen.made) return;
    this.#seen = { hand, read: signals.length, made: signalled.length };
    keepKeys(this.id, { signals: this.#seen });

    const read = signals.slice(seen.read);
    for (const made of read) {
      announce(told(company, made));
      if (made.seat !== company.you) this.#show(made);
    }
    // A duck signals in every hand, so only a person's missed signal is news.
    for (const seat of signalled.slice(seen.made))
      if (!company.players[seat]?.bot && !read.some((made) => made.seat === seat))
        announce(`${company.name(seat)} ${t.signals.unread(1)}`);
    if (read.length) sound(read.some(({ seat }) => isCaught(company, seat)) ? "caught" : "signal");
  }

  /** @param {SeenSignal} made */
  #show(made) {
    this.fresh.set(made.seat, made);
    setTimeout(() => this.fresh.get(made.seat) === made && this.fresh.delete(made.seat) && redraw(), CLOSE_UP_MS);
  }
}
