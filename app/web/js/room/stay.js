// One tab's stay at one table: its socket, what it has heard, and what it may ask of the table.

/** @import { Phrase, Room, State } from "../protocol.js" */
/** @import { Status } from "./connection.js" */
import { coverSeat, loadVariants, randomId, readHistory, readRoom } from "../api.js";
import { unanswered } from "../errands.js";
import { t } from "../language.js";
import { dropToken, forgetKeys, keepKeys, keysOf } from "../memory.js";
import { noteMatch } from "../played.js";
import { attempt, closeSheet, errorText, hasSheet, redraw, toast } from "../shell.js";
import { Connection } from "./connection.js";
import { openMove } from "./move.js";
import { freeSeats, news } from "./people.js";
import { canStart, resumeSitting, start } from "./seating.js";

const TAB = randomId();

export class Stay {
  /** @type {Status} */
  status = "connecting";
  /** The newest frame, which the scene on screen may be behind. @type {State | null} */
  state = null;
  /** The table as HTTP gave it, so that a newcomer can type a name while the socket opens. @type {Room | null} */
  glimpse = null;
  /** This person's entry in the queue for a seat. @type {Room["queue"][number] | null} */
  queued = null;
  /** Whether the seats are shown in place of the result, or of a match that a newcomer could join. */
  inLobby = false;
  /** @type {Connection | null} */
  connection = null;

  /** @param {string} id @param {boolean} cameToWatch Then a match is shown at once, even if a seat can be had. */
  constructor(id, cameToWatch) {
    this.id = id;
    this.cameToWatch = cameToWatch;
  }

  get keys() {
    return keysOf(this.id);
  }

  get room() {
    return /** @type {Room} */ (this.state?.room ?? this.glimpse);
  }

  get you() {
    return this.state?.you ?? null;
  }

  /** False while a tap would not reach the server. */
  get isLive() {
    return this.status === "open";
  }

  /** The host is whoever has the host's seat. Where no seat is, it is whoever made the table. */
  get hostToken() {
    const seat = this.room.host_seat;
    return seat === null ? this.keys.host : seat === this.you ? this.keys.token : undefined;
  }

  get isHost() {
    return Boolean(this.hostToken);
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

  closeSeats() {
    this.inLobby = false;
    redraw();
  }

  openMove() {
    openMove(this);
  }

  /** Opens the socket, and meanwhile fetches what the first screen needs. */
  enter() {
    this.connect();
    resumeSitting(this);
    loadVariants().then(redraw, () => {});
    readRoom(this.id).then(
      (room) => {
        if (this.state || this.keys.token || this.cameToWatch || !freeSeats(room).length) return;
        this.glimpse = room;
        redraw();
      },
      () => {},
    );
  }

  connect() {
    this.connection?.close();
    const token = this.keys.token ?? null;
    if (token) keepKeys(this.id, { tab: TAB });
    this.status = "connecting";
    this.connection = new Connection(this.id, token, {
      state: (state) => this.#onState(state, token),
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

  /** @param {State} state @param {string | null} token */
  #onState(state, token) {
    const { room, you } = state;
    const before = this.state;
    this.state = state;
    if (token) noteMatch(state, token);
    this.queued = token && you === null ? this.#ownEntry(room) : null;
    const isInvited = !token && freeSeats(room).length > 0;
    if (!before) this.inLobby = isInvited && !this.cameToWatch;
    else if (room.status === "playing") this.inLobby &&= isInvited;
    // Until its own request is answered, the page cannot tell itself from another newcomer.
    if (before && (token || !unanswered(this.id))) {
      const me = you === null ? this.queued : room.seats[you];
      const hasStarted = before.room.status !== "playing" && room.status === "playing";
      const told = news(before, state, me, this.inLobby || before.room.status === "waiting");
      if (hasStarted && hasSheet()) told.push(t.guests.started);
      if (told.length) toast(told.join(" · "));
    }
    this.onState(state, before);
    redraw();
  }

  /** A frame does not say which entry is whose. At first it is the latest with this name. @param {Room} room */
  #ownEntry({ queue }) {
    const { name, namesake } = this.keys;
    const named = queue.filter((person) => person.name === name);
    const entry = named.find((person) => (person.namesake ?? 0) === namesake) ?? named.at(-1) ?? queue.at(-1) ?? null;
    if (entry && namesake === undefined) keepKeys(this.id, { name: entry.name, namesake: entry.namesake ?? 0 });
    return entry;
  }

  /** @param {string} code */
  #onRefusal(code) {
    toast(errorText(code));
    redraw();
  }

  /** @param {Status} status @param {string | null} token */
  #onStatus(status, token) {
    const isBack = this.status === "down";
    this.status = status;
    if (status === "gone") forgetKeys(this.id);
    if (status === "gone" || status === "elsewhere") closeSheet();
    // The card orders serve the hints and the rules. Play does not wait for them.
    if (status === "open" && isBack) loadVariants().then(redraw, () => {});
    if (status === "bad_token") {
      if (token) dropToken(this.id, token);
      toast(this.queued ? t.guests.placeLost : t.errors.bad_token);
      this.connect();
    }
    redraw();
  }
}
