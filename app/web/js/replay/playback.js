// Where a replay stands, and the ways to move it.

/** @import { Scene } from "../table/scenes.js" */
/** @import { Reel } from "./reel.js" */
import { Refusal } from "../api.js";
import { errorText, redraw, toast } from "../shell.js";
import { perform } from "../table/cues.js";

/** At a live table the players' thinking slows the cards down. */
const SHORTEST_HOLD_MS = 1100;

/** The index of the first scene with so many moves made, or else of the last. @param {Scene[]} scenes @param {number} moves */
function sceneAfter(scenes, moves) {
  const index = scenes.findIndex(({ hand }) => hand.events.length >= moves);
  return index < 0 ? scenes.length - 1 : index;
}

export class Playback {
  part = 0;
  index = 0;
  /** Those of this part. @type {Scene[]} */
  scenes = [];
  isPlaying = false;
  #timer = 0;
  /** Counts the moves asked for, so that a slow one does not undo a later one. */
  #asked = 0;

  /** @param {Reel} reel */
  constructor(reel) {
    this.reel = reel;
  }

  get scene() {
    return this.scenes[this.index];
  }

  /** The query of a link to this moment. `move` counts the moves made in the hand. */
  get moment() {
    const { kind, hand } = this.scene;
    if (kind === "match") return "?hand=end";
    return this.part || this.index ? `?hand=${hand.number}&move=${hand.events.length}` : "";
  }

  /** Goes to the moment that a link names, or else to the start. Rejects with a `Refusal`. @param {URLSearchParams} query */
  async open(query) {
    const { match, end } = this.reel;
    const [named, move] = [query.get("hand"), Number(query.get("move")) || 0];
    const part = match.hands.findIndex(({ number }) => String(number) === named);
    this.part = named === "end" ? end : Math.max(0, part);
    this.scenes = await this.reel.scenes(this.part);
    this.index = sceneAfter(this.scenes, move);
    this.#fetchNext();
  }

  /** @param {1 | -1} by */
  step(by) {
    this.isPlaying = false;
    return this.#advance(by);
  }

  /** To the start of a part. @param {number} part */
  jump(part) {
    return this.#go(Math.max(0, Math.min(this.reel.end, part)), () => 0);
  }

  /** To the table as it stood before a move. @param {number} part @param {number} move */
  visit(part, move) {
    return this.#go(part, (scenes) => {
      const asked = scenes.findIndex(({ kind, hand }) => kind === "live" && hand.events.length === move);
      return asked < 0 ? sceneAfter(scenes, move) : asked;
    });
  }

  /** To the start of this hand, or from there to the hand before. */
  rewind() {
    return this.jump(this.part - Number(this.index === 0));
  }

  /** Plays or pauses. From the result, it plays the match again. */
  toggle() {
    this.isPlaying = !this.isPlaying;
    if (!this.isPlaying) return this.#pace();
    return this.part === this.reel.end ? this.jump(0) : this.#advance(1);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {1 | -1} by */
  #advance(by) {
    const [index, part] = [this.index + by, this.part + by];
    if (this.scenes[index]) return this.#go(this.part, () => index);
    if (part < 0 || part > this.reel.end) return this.#pace();
    return this.#go(part, (scenes) => (by > 0 ? 0 : scenes.length - 1));
  }

  /** @param {number} part @param {(scenes: Scene[]) => number} indexIn */
  async #go(part, indexIn) {
    const asked = ++this.#asked;
    this.stop();
    try {
      const scenes = await this.reel.scenes(part);
      if (asked !== this.#asked) return;
      [this.part, this.scenes, this.index] = [part, scenes, indexIn(scenes)];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.isPlaying = false;
      toast(errorText(error.code));
      return redraw();
    }
    this.#pace();
    perform({ legal: [], armed: null }, this.scene);
    this.#fetchNext();
  }

  #pace() {
    this.stop();
    this.isPlaying &&= this.part < this.reel.end;
    if (this.isPlaying) this.#timer = setTimeout(() => this.#advance(1), Math.max(SHORTEST_HOLD_MS, this.scene.hold));
    redraw();
  }

  #fetchNext() {
    if (this.part < this.reel.end) this.reel.scenes(this.part + 1);
  }
}
