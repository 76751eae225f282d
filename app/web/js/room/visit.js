// A stay at a table as the cards see it: the scene on screen, the clock, the keys, and what may be played.

/** @import { Action, Phrase, State } from "../protocol.js" */
/** @import { Scene } from "../table/scenes.js" */
import { t } from "../language.js";
import { announce, redraw } from "../shell.js";
import { sound } from "../sound.js";
import { perform } from "../table/cues.js";
import { Director } from "../table/director.js";
import { playSlot } from "../table/hand.js";
import { isVerdict } from "../table/scenes.js";
import { Stay } from "./stay.js";

/** A tap this soon after a question appears was meant for the one before it. */
const SETTLE_MS = 300;
/** After a verdict, a late tap on "Continue" would land on a call. */
const SETTLE_AFTER_VERDICT_MS = 700;
const TALK_MS = 3500;
const LAST_SECONDS = 5;

export class Visit extends Stay {
  /** When the clock runs out, by `Date.now()`, which goes on while a phone sleeps. @type {number | null} */
  deadline = null;
  /** @type {Map<number, {phrase: Phrase}>} */
  talk = new Map();
  /** The first half of a move that takes two taps. @type {"play_face_down" | "concede" | null} */
  armed = null;
  director = new Director((scene) => this.#onScene(scene));
  /** @type {{turn: number, action: Action} | null} */
  #sent = null;
  #timer = 0;
  #showedVerdict = false;
  settling = false;
  /** @type {number | null} */
  #seconds = null;
  #clock = setInterval(() => this.#tick(), 200);

  /** What the player is being asked. Nothing, while the screen shows an earlier moment. */
  get legal() {
    return this.director.isCurrent ? (this.state?.legal ?? []) : [];
  }

  get canAct() {
    return this.legal.length > 0 && this.isLive && !this.settling && !this.connection?.pending;
  }

  get secondsLeft() {
    const running = this.deadline !== null && this.isLive && this.director.isCurrent;
    return running ? Math.max(0, Math.ceil((Number(this.deadline) - Date.now()) / 1000)) : null;
  }

  leave() {
    super.leave();
    clearInterval(this.#clock);
    this.director.stop();
  }

  /** @param {Action} action */
  act(action) {
    if (!this.canAct || !this.state) return;
    this.#sent = { turn: this.state.turn, action };
    this.connection?.act(this.state.turn, action);
    redraw();
  }

  /** Cuts a held scene short. The second half of a double tap does not. */
  skip() {
    if (!this.settling) this.director.skip();
  }

  /** @param {"play_face_down" | "concede"} move */
  arm(move) {
    if (!this.canAct) return;
    this.armed = this.armed === move ? null : move;
    if (this.armed === "concede") this.#settle();
    redraw();
  }

  /** A key pressed while no sheet is open. @param {KeyboardEvent} event */
  onKey({ key }) {
    if (/^[123]$/.test(key)) playSlot(this, Number(key) - 1);
  }

  #tick() {
    if (this.#seconds === this.secondsLeft) return;
    this.#seconds = this.secondsLeft;
    if (this.legal.length && this.#seconds && this.#seconds <= LAST_SECONDS) sound("tick");
    redraw();
  }

  /** @param {State} state @param {State | null} before */
  onState(state, before) {
    this.deadline = state.time_left_ms === null ? null : Date.now() + state.time_left_ms;
    this.director.take(state, this.#sent?.turn === before?.turn ? this.#sent?.action : undefined);
  }

  /** @param {Scene} scene */
  #onScene(scene) {
    this.armed = null;
    this.#settle(this.#showedVerdict ? SETTLE_AFTER_VERDICT_MS : SETTLE_MS);
    this.#showedVerdict = isVerdict(scene);
    redraw();
    perform(this, scene);
  }

  #settle(ms = SETTLE_MS) {
    clearTimeout(this.#timer);
    this.settling = true;
    this.#timer = setTimeout(() => {
      this.settling = false;
      redraw();
    }, ms);
  }

  /** @param {number} seat @param {Phrase} phrase */
  onTalk(seat, phrase) {
    if (!t.phrases[phrase]) return;
    const said = { phrase };
    this.talk.set(seat, said);
    setTimeout(() => this.talk.get(seat) === said && this.talk.delete(seat) && redraw(), TALK_MS);
    announce(`${this.company.name(seat)}: ${t.phrases[phrase]}`);
    sound("talk");
    redraw();
  }
}
