// One socket to a table, kept alive through sleeping phones and server restarts.

/** @import { Signal } from "../art/gestures.js" */
/** @import { Action, Phrase, State } from "../protocol.js" */
import { ROOT, randomId } from "../api.js";

/**
 * @typedef {"connecting" | "open" | "down" | "bad_token" | "gone" | "elsewhere"} Status
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(seat: number, phrase: Phrase) => void} talk
 * @property {(code: string) => void} refused
 * @property {(status: Status) => void} status
 * @property {() => boolean} superseded Whether another tab has opened this seat since.
 */

const PULSE_MS = 250;
/** How long the socket may be silent before a ping, in a tab that is shown and in one that is hidden. */
const QUIET_MS = { visible: 2000, hidden: 10_000 };
/** With no answer for this long the player is told, though a slow network may yet bring one. */
const DOUBT_AFTER_MS = 1750;
const GIVE_UP_AFTER_MS = 5000;
const LONGEST_WAIT_MS = 4000;
/** The close codes after which a client must not reconnect. @type {Record<number, Status>} */
const FINAL = { 4400: "down", 4401: "bad_token", 4404: "gone", 4409: "elsewhere" };

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** The action that has no answer yet. @type {{type: "act", turn: number, action: Action, id: string} | null} */
  pending = null;
  /** The signals and the deferral that have no answer yet, by id. @type {Map<string, {turn?: number, hand?: number}>} */
  #asides = new Map();
  #greeted = false;
  #failures = 0;
  #doubted = false;
  #heardAt = 0;
  /** When the oldest unanswered frame was sent. @type {number | null} */
  #askedAt = null;
  /** Waits for the next try, while there is no socket. */
  #timer = 0;
  #pulse = setInterval(() => this.#listen(), PULSE_MS);
  #closed = new AbortController();

  /** @param {string} id @param {string | null} token @param {Listener} listener */
  constructor(id, token, listener) {
    this.url = new URL(`v1/rooms/${id}/ws`, ROOT).href.replace(/^http/, "ws");
    this.token = token;
    this.listener = listener;
    const { signal } = this.#closed;
    document.addEventListener("visibilitychange", () => document.hidden || this.check(), { signal });
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, () => this.check(), { signal });
    this.#open();
  }

  /** A socket that died while the phone slept still looks open: only an unanswered ping tells. */
  check() {
    if (this.#closed.signal.aborted) return;
    if (!this.#socket || this.#doubted) this.#reopen();
    else if (this.#greeted) this.#ask({ type: "ping" });
  }

  /** Said again, it takes the seat back from the Duck. */
  hello() {
    this.#ask({ type: "hello", token: this.token });
  }

  /** @param {number} turn @param {Action} action */
  act(turn, action) {
    this.pending = { type: "act", turn, action, id: randomId() };
    this.#ask(this.pending);
  }

  /** @param {Signal} signal @param {number} hand Its number. @param {string} id The same id counts once. */
  signal(signal, hand, id) {
    this.#aside({ type: "signal", signal, hand, id });
  }

  /** @param {number} turn */
  defer(turn) {
    this.#aside({ type: "defer", turn, id: `defer ${turn}` });
  }

  /** @param {Phrase} phrase */
  say(phrase) {
    this.#ask({ type: "say", phrase });
  }

  /** @param {boolean} ready */
  ready(ready) {
    this.#ask({ type: "ready", ready });
  }

  close() {
    this.#closed.abort();
    clearInterval(this.#pulse);
    this.#drop();
  }

  /** @param {{type: string, id: string, signal?: Signal, hand?: number, turn?: number}} frame */
  #aside(frame) {
    if (this.#asides.has(frame.id)) return;
    this.#asides.set(frame.id, frame);
    this.#ask(frame);
  }

  #listen() {
    if (!this.#socket) return;
    if (this.#askedAt === null) {
      if (Date.now() - this.#heardAt >= QUIET_MS[document.visibilityState]) this.#ask({ type: "ping" });
      return;
    }
    const waited = Date.now() - this.#askedAt;
    if (waited >= GIVE_UP_AFTER_MS * (this.#greeted ? 1 : 2)) this.#lost(0);
    else if (waited >= DOUBT_AFTER_MS && this.#greeted && !this.#doubted) {
      this.#doubted = true;
      this.listener.status("down");
    }
  }

  #reopen() {
    if (!this.listener.superseded()) return this.#open();
    this.close();
    this.listener.status("elsewhere");
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#askedAt = Date.now();
    socket.onopen = () => this.hello();
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = (event) => this.#lost(event.code);
  }

  /** @param {object} frame */
  #ask(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(frame));
    this.#askedAt ??= Date.now();
  }

  /** @param {any} frame */
  #receive(frame) {
    this.#heardAt = Date.now();
    this.#askedAt = null;
    if (this.#doubted) {
      this.#doubted = false;
      this.listener.status("open");
    }
    this.#asides.delete(frame.id);
    if (frame.type === "state") this.#state(frame);
    else if (frame.type === "talk") this.listener.talk(frame.seat, frame.phrase);
    // A refused hello is followed by a close, whose code says what to do.
    else if (frame.type === "error" && this.#greeted) {
      if (frame.id === this.pending?.id) this.pending = null;
      this.listener.refused(frame.code);
    }
  }

  /** @param {State} state */
  #state(state) {
    const first = !this.#greeted;
    this.#greeted = true;
    this.#failures = 0;
    if (this.pending?.turn !== state.turn) this.pending = null;
    // The old socket may have lost it. Its id makes it safe to send twice.
    if (first && this.pending) this.#ask(this.pending);
    for (const [id, frame] of first ? this.#asides : []) {
      if (frame.turn === state.turn || (state.hand && frame.hand === state.hand.number)) this.#ask(frame);
      else this.#asides.delete(id);
    }
    this.listener.state(state);
    if (first) this.listener.status("open");
  }

  /** @param {number} code */
  #lost(code) {
    this.#drop();
    // After 4400 the page waits until the player asks for another try or comes back to the tab.
    if (code in FINAL && code !== 4400) this.close();
    if (!(code in FINAL)) {
      const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
      this.#timer = setTimeout(() => this.#reopen(), wait * (0.5 + Math.random() / 2));
    }
    this.listener.status(FINAL[code] ?? "down");
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#greeted = false;
    this.#doubted = false;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
