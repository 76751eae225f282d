// One tab's stay at one table: its socket, what it has heard, and what it may ask of the table.

/** @import { Phrase, State } from "../protocol.js" */
/** @import { Status } from "./connection.js" */
import { coverSeat, loadVariants, readHistory } from "../api.js";
import { t } from "../language.js";
import { forgetKeys, keepKeys, keysOf } from "../memory.js";
import { attempt, closeSheet, errorText, redraw, toast } from "../shell.js";
import { Company } from "./company.js";
import { Connection, randomId } from "./connection.js";
import { canStart, start } from "./seating.js";

const TAB = randomId();

export class Stay {
  /** @type {Status} */
  status = "connecting";
  /** The newest frame, which the scene on screen may be behind. @type {State | null} */
  state = null;
  /** Between matches, whether the seats are shown in place of the result. */
  inLobby = false;
  /** @type {Connection | null} */
  connection = null;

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

  /** False while a tap would not reach the server. */
  get isLive() {
    return this.status === "open";
  }

  get isHost() {
    return Boolean(this.keys.host);
  }

  /** Whether `startNow` is allowed. @returns {boolean} */
  get canStart() {
    return canStart(this);
  }

  /** Asks for a rematch, or takes that back. @param {boolean} ready */
  ready(ready) {
    this.connection?.ready(ready);
  }

  /** Starts without waiting for anyone. Ducks fill the empty seats. @returns {Promise<void>} */
  startNow() {
    return attempt(() => start(this));
  }

  /** Has the Duck play for a seat until its owner returns. @param {number} seat */
  cover(seat) {
    return attempt(() => coverSeat(this.id, seat, this.keys.token ?? this.keys.host));
  }

  /** The latest finished hands. Rejects with a `Refusal`. @param {number} last */
  history(last) {
    return readHistory(this.id, last);
  }

  /** Between matches, shows the seats in place of the result. */
  openSeats() {
    this.inLobby = true;
    redraw();
  }

  connect() {
    this.connection?.close();
    const token = this.keys.token ?? null;
    if (token) keepKeys(this.id, { tab: TAB });
    this.status = "connecting";
    this.connection = new Connection(this.id, token, {
      state: (state) => this.#onState(state),
      talk: (seat, phrase) => this.onTalk(seat, phrase),
      refused: (code) => this.#onRefusal(code),
      status: (status) => this.#onStatus(status, token),
      superseded: () => token !== null && (this.keys.tab ?? TAB) !== TAB,
    });
  }

  leave() {
    this.connection?.close();
  }

  /** Called for each frame, before the page is drawn. @param {State} _state @param {State | null} _before */
  onState(_state, _before) {}

  /** @param {number} _seat @param {Phrase} _phrase */
  onTalk(_seat, _phrase) {}

  /** @param {State} state */
  #onState(state) {
    const before = this.state;
    this.state = state;
    if (state.room.status === "playing") this.inLobby = false;
    else if (!before && state.you === null) this.inLobby = true;
    if (before && before.room.status !== "playing" && state.room.status === "playing") closeSheet();
    this.onState(state, before);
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
