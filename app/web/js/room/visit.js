// One tab's stay at one table: its socket, what it has heard, and what the player can do there.

/** @import { Action, Phrase, State } from "../protocol.js" */
/** @import { Scene } from "../table/scenes.js" */
/** @import { Status } from "./connection.js" */
import { loadVariants } from "../api.js";
import { t } from "../language.js";
import { forgetKeys, keepKeys, keysOf } from "../memory.js";
import { announce, closeSheet, errorText, redraw, toast } from "../shell.js";
import { sound } from "../sound.js";
import { perform } from "../table/cues.js";
import { Director } from "../table/director.js";
import { isVerdict } from "../table/scenes.js";
import { Company } from "./company.js";
import { Connection, randomId } from "./connection.js";

/** A tap this soon after a question appears was meant for the one before it. */
const SETTLE_MS = 300;
/** After a verdict, a late tap on "Continue" would land on a call. */
const SETTLE_AFTER_VERDICT_MS = 700;
const TALK_MS = 3500;
const TAB = randomId();

export class Visit {
  /** @type {Status} */
  status = "connecting";
  /** The newest frame, which the scene on screen may be behind. @type {State | null} */
  state = null;
  /** When the clock runs out, by `Date.now()`, which goes on while a phone sleeps. @type {number | null} */
  deadline = null;
  /** @type {Map<number, {phrase: Phrase}>} */
  talk = new Map();
  /** The first half of a move that takes two taps. @type {"play_face_down" | "concede" | null} */
  armed = null;
  /** Between matches, whether the seats are shown in place of the result. */
  inLobby = false;
  /** @type {Connection | null} */
  connection = null;
  director = new Director((scene) => this.#onScene(scene));
  /** @type {{turn: number, action: Action} | null} */
  #sent = null;
  #timer = 0;
  #showedVerdict = false;
  settling = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  get keys() {
    return keysOf(this.id);
  }

  get company() {
    const { room, you } = /** @type {State} */ (this.state);
    return new Company(room, you);
  }

  /** What the player is being asked. Nothing, while the screen shows an earlier moment. */
  get legal() {
    return this.director.isCurrent ? (this.state?.legal ?? []) : [];
  }

  get canAct() {
    return this.legal.length > 0 && this.status === "open" && !this.settling && !this.connection?.pending;
  }

  get secondsLeft() {
    const running = this.deadline !== null && this.status === "open" && this.director.isCurrent;
    return running ? Math.max(0, Math.ceil((Number(this.deadline) - Date.now()) / 1000)) : null;
  }

  connect() {
    this.connection?.close();
    const token = this.keys.token ?? null;
    if (token) keepKeys(this.id, { tab: TAB });
    this.status = "connecting";
    this.connection = new Connection(this.id, token, {
      state: (state) => this.#onState(state),
      talk: (seat, phrase) => this.#onTalk(seat, phrase),
      refused: (code) => this.#onRefusal(code),
      status: (status) => this.#onStatus(status, token),
      superseded: () => token !== null && (this.keys.tab ?? TAB) !== TAB,
    });
  }

  leave() {
    this.connection?.close();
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

  /** @param {State} state */
  #onState(state) {
    const before = this.state;
    this.state = state;
    this.deadline = state.time_left_ms === null ? null : Date.now() + state.time_left_ms;
    if (state.room.status === "playing") this.inLobby = false;
    else if (!before && state.you === null) this.inLobby = true;
    if (before && before.room.status !== "playing" && state.room.status === "playing") closeSheet();
    this.director.take(state, this.#sent?.turn === before?.turn ? this.#sent?.action : undefined);
    redraw();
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
  #onTalk(seat, phrase) {
    if (!t.phrases[phrase]) return;
    const said = { phrase };
    this.talk.set(seat, said);
    setTimeout(() => this.talk.get(seat) === said && this.talk.delete(seat) && redraw(), TALK_MS);
    announce(`${this.company.name(seat)}: ${t.phrases[phrase]}`);
    sound("talk");
    redraw();
  }

  /** @param {string} code */
  #onRefusal(code) {
    toast(errorText(code));
    redraw();
  }

  /** @param {Status} status @param {string | null} token */
  #onStatus(status, token) {
    this.status = status;
    if (status === "gone") forgetKeys(this.id);
    if (status === "gone" || status === "elsewhere") closeSheet();
    // The card orders serve the hints and the rules. Play does not wait for them.
    if (status === "open") loadVariants().then(redraw, () => {});
    if (status === "bad_token") {
      if (this.keys.token === token) keepKeys(this.id, { token: undefined });
      toast(t.errors.bad_token);
      this.connect();
    }
    redraw();
  }
}
