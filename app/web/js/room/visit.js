// A stay at a table as the cards see it: the scene on screen, the clock, the keys, and what may be played.

/** @import { Signal } from "../art/gestures.js" */
/** @import { Action, Phrase, State } from "../protocol.js" */
/** @import { Scene } from "../table/scenes.js" */
import { t } from "../language.js";
import { announce, hasSheet, redraw } from "../shell.js";
import { sound } from "../sound.js";
import { Company } from "../table/company.js";
import { perform, tellDeferral } from "../table/cues.js";
import { Director } from "../table/director.js";
import { Glances } from "../table/glances.js";
import { playSlot } from "../table/hand.js";
import { Hints } from "../table/hints.js";
import { Logbook } from "../table/logbook.js";
import { GRACE_MS, Places } from "../table/places.js";
import { openMissed } from "../table/sheets.js";
import { Stay } from "./stay.js";

/** A tap this soon after a question appears was meant for the one before it. */
const SETTLE_MS = 300;
const TALK_MS = 3500;
const LAST_SECONDS = 5;

/** @param {State | null} state */
const isAway = (state) => Boolean(state?.hand && state.you !== null && state.room.seats[state.you]?.away);
/** Names one seat's hand. @param {State} state @param {number | undefined} number */
const handId = ({ room, you }, number) => `${room.match_id} ${number} ${you}`;

export class Visit extends Stay {
  /** When the clock runs out, by `Date.now()`, which goes on while a phone sleeps. @type {number | null} */
  deadline = null;
  /** @type {Map<number, {phrase: Phrase}>} */
  talk = new Map();
  /** The first half of a move that takes two taps. @type {"play_face_down" | "concede" | null} */
  armed = null;
  director = new Director((scene) => this.#onScene(scene));
  logbook = new Logbook((last) => this.history(last));
  glances = new Glances(this.id);
  hints = new Hints(this);
  places = new Places();
  settling = false;
  /** @type {{turn: number, action: Action} | null} */
  #sent = null;
  #timer = 0;
  #hadHand = true;
  #hasLeft = false;
  /** @type {number | null} */
  #seconds = null;
  #clock = setInterval(() => this.#tick(), 200);

  get company() {
    return new Company(this.room, this.you);
  }

  /** What the player is being asked. Nothing, while the screen shows an earlier moment. */
  get legal() {
    return this.director.isCurrent ? (this.state?.legal ?? []) : [];
  }

  get canAct() {
    return this.legal.length > 0 && this.isLive && this.isInView && !this.settling && !this.connection?.pending;
  }

  /** False while a sheet covers the table, and until a second tap on one of its buttons can no longer come. */
  get isInView() {
    return this.places.offer("sheet", hasSheet() ? "open" : "") && !hasSheet();
  }

  get isAway() {
    return isAway(this.state);
  }

  get secondsLeft() {
    const running = this.deadline !== null && this.isLive && this.director.isCurrent;
    return running ? Math.max(0, Math.ceil((Number(this.deadline) - Date.now()) / 1000)) : null;
  }

  /** The advice for the question on screen. */
  get hint() {
    return this.legal.length ? this.hints.latest : null;
  }

  leave() {
    super.leave();
    this.#hasLeft = true;
    clearInterval(this.#clock);
    this.director.stop();
    this.hints.stop();
  }

  /** @param {Action} action */
  act(action) {
    if (!this.canAct || !this.state) return;
    this.#sent = { turn: this.state.turn, action };
    this.connection?.act(this.state.turn, action);
    redraw();
  }

  /** @param {Signal} signal */
  signal(signal) {
    const { state } = this;
    if (state?.hand)
      this.connection?.signal(signal, state.hand.number, `${handId(state, state.hand.number)} ${signal}`);
  }

  /** Leaves the question to a partner. */
  defer() {
    if (this.canAct && this.state?.may_defer) this.connection?.defer(this.state.turn);
  }

  /** Cuts a held scene short. The second half of a double tap does not. */
  skip() {
    if (!this.settling) this.director.skip();
  }

  /** @param {"play_face_down" | "concede"} move */
  arm(move) {
    if (!this.canAct) return;
    this.armed = this.armed === move ? null : move;
    if (this.armed === "concede") this.#settle(SETTLE_MS);
    redraw();
  }

  /** A key pressed while no sheet is open. On some keyboards only its `code` is a digit. @param {KeyboardEvent} event */
  onKey({ key, code }) {
    const digit = /^[123]$/.exec(key)?.[0] ?? /^Digit([123])$/.exec(code)?.[1];
    const held = digit && this.director.scene?.cards[Number(digit) - 1];
    if (held) playSlot(this, held.slot);
  }

  /** @param {State} state @param {State | null} before */
  onState(state, before) {
    this.deadline = state.time_left_ms === null ? null : Date.now() + state.time_left_ms;
    this.logbook.take(state, before);
    this.director.take(state, this.#sent?.turn === before?.turn ? this.#sent?.action : undefined);
    this.glances.take(this.director.scene);
    this.hints.ask();
    if (before?.turn === state.turn && state.deferred?.length !== before.deferred?.length) tellDeferral(this);
    if (before?.turn !== state.turn || isAway(before)) this.#tellMissed(state, before);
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

  /** Completes the log, and shows a player who is back what was played for them. @param {State} state @param {State | null} before */
  async #tellMissed(state, before) {
    const sameHand = before && handId(before, before.hand?.number) === handId(state, state.hand?.number);
    const wasCutOff = !before || (state.turn > before.turn + 1 && !sameHand);
    await this.logbook.fill(state);
    // A double tap on "I'm back" would close the sheet that it opened.
    if (isAway(before)) await new Promise((resume) => setTimeout(resume, GRACE_MS / 2));
    const isBack = (wasCutOff || isAway(before)) && !isAway(state) && this.isLive && !this.#hasLeft && !this.inLobby;
    const missed = isBack ? this.logbook.missedBy(this.company, wasCutOff ? state.hand : before.hand) : [];
    if (missed.length) {
      this.director.catchUp();
      openMissed(this, missed);
    } else if (wasCutOff) redraw();
  }

  #tick() {
    if (this.#seconds === this.secondsLeft) return;
    this.#seconds = this.secondsLeft;
    if (this.legal.length && this.#seconds && this.#seconds <= LAST_SECONDS) sound("tick");
    redraw();
  }

  /** @param {Scene} scene */
  #onScene(scene) {
    this.armed = null;
    // After a match, and for someone who was watching, cards are dealt where buttons were.
    this.#settle(this.#hadHand ? SETTLE_MS : GRACE_MS);
    this.#hadHand = scene.kind !== "match" && scene.company.you !== null;
    this.glances.take(scene);
    redraw();
    perform(this, scene);
  }

  /** @param {number} ms */
  #settle(ms) {
    clearTimeout(this.#timer);
    this.settling = true;
    this.#timer = setTimeout(() => {
      this.settling = false;
      redraw();
    }, ms);
  }
}
