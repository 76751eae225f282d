// Shows scenes one after another, at a pace that can be followed, and never far behind the server.

/** @import { Action, State } from "../protocol.js" */
/** @import { Scene } from "./scenes.js" */
import { scenesBetween } from "./scenes.js";

const LONGEST_LAG_MS = 5500;
/** The server's clock runs while a scene is held, so holding may use up no more than this share of a turn. */
const SHARE_OF_CLOCK = 0.25;

export class Director {
  /** @type {Scene | null} */
  scene = null;
  shownAt = 0;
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
    // Scenes that were made for a spectator are of no use to the player who has just sat down.
    const before = this.#latest?.you === state.you ? this.#latest : null;
    if (!before) this.#queue = [];
    this.#latest = state;
    if (before?.turn === state.turn) return;
    const lag = Math.min(LONGEST_LAG_MS, (state.room.turn_seconds ?? Infinity) * 1000 * SHARE_OF_CLOCK);
    const due = performance.now() + lag;
    // A player who has answered a scene is done with it.
    if (!before || (sent && this.isCurrent)) this.shownAt = -Infinity;
    this.#queue.push(...scenesBetween(before, state, sent).map((scene) => ({ scene, due })));
    this.#run();
  }

  /** The player has read enough. */
  skip() {
    if (this.#queue.length) this.#queue[0].due = 0;
    this.#run();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #run() {
    this.stop();
    while (this.#queue.length) {
      const { scene, due } = this.#queue[0];
      const wait = Math.min(due, this.shownAt + (this.scene?.hold ?? 0)) - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#run(), wait);
        return;
      }
      this.#queue.shift();
      this.scene = scene;
      this.shownAt = performance.now();
      this.onScene(scene);
    }
  }
}
