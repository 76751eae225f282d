// Shows scenes one after another, at a pace that can be followed. When the screen falls behind the server, single
// cards and calls are hurried. A result is not, unless the player's own clock is half gone.

/** @import { Action, State } from "../protocol.js" */
/** @import { Scene } from "./scenes.js" */
import { isForReading, sceneOf, scenesBetween } from "./scenes.js";

const LONGEST_LAG_MS = 5500;
/** The share of a turn's clock that may pass before cards and calls are hurried, and before a result is. */
const SHARE_OF_CLOCK = { moves: 0.25, results: 0.5 };

export class Director {
  /** @type {Scene | null} */
  scene = null;
  /** How many scenes have been shown. */
  count = 0;
  #heldUntil = 0;
  /** When the player must be shown the question that their clock is running for. */
  #lastCall = Infinity;
  /** @type {{scene: Scene, due: number}[]} */
  #queue = [];
  /** @type {State | null} */
  #latest = null;
  #timer = 0;

  /** @param {(scene: Scene) => void} onScene */
  constructor(onScene) {
    this.onScene = onScene;
  }

  /** Whether what is on screen is the server's present question. */
  get isCurrent() {
    return this.#queue.length === 0;
  }

  /** @param {State} state @param {Action} [sent] What the player answered to the frame before. */
  take(state, sent) {
    const [before, now] = [this.#latest, performance.now()];
    const clock = (state.room.turn_seconds ?? Infinity) * 1000;
    const left = state.legal.length ? state.time_left_ms : null;
    this.#latest = state;
    this.#lastCall = left === null ? Infinity : now + left - clock * (1 - SHARE_OF_CLOCK.results);
    if (before?.turn === state.turn) this.#refresh(state, before.you !== state.you);
    else {
      // A player who has answered a scene is done with it.
      if (sent && this.isCurrent) this.#heldUntil = 0;
      const due = now + Math.min(LONGEST_LAG_MS, clock * SHARE_OF_CLOCK.moves);
      this.#queue.push(...scenesBetween(before, state, sent).map((scene) => ({ scene, due })));
    }
    this.#run();
  }

  /** The player has read enough. */
  skip() {
    this.#heldUntil = 0;
    this.#run();
  }

  /** Goes straight to the present, for a player who is told the rest some other way. */
  catchUp() {
    this.#queue = this.#queue.slice(-1);
    this.skip();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** People come and go within a turn. @param {State} state @param {boolean} reseated Whether this player did. */
  #refresh(state, reseated) {
    const last = this.#queue.at(-1) ?? this;
    const scene = sceneOf(state);
    if (!scene || !last.scene) return;
    last.scene = { ...scene, news: last.scene.news, hold: Math.max(last.scene.hold, reseated ? scene.hold : 0) };
    if (reseated && state.hand && this.isCurrent) this.#show(last.scene);
  }

  #run() {
    this.stop();
    while (this.#queue.length) {
      const { scene, due } = this.#queue[0];
      const latest = this.scene && isForReading(this.scene) ? this.#lastCall : due;
      const wait = Math.min(latest, this.#heldUntil) - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#run(), wait);
        return;
      }
      this.#queue.shift();
      this.#show(scene);
    }
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.scene = scene;
    this.count++;
    this.#heldUntil = performance.now() + scene.hold;
    this.onScene(scene);
  }
}
