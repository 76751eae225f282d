// One socket's view of a table: its states as they come, and actions that are applied exactly once.

import { pauseAfter, randomId, Refusal, type Schemas, sleep } from "./http.js";
import { Disconnected, ReconnectingSocket } from "./socket.js";

export type State = Schemas["StateFrame"];
export type Action = Schemas["Action"];
/** It is asked only when `state.legal` is not empty, and returns one of those. */
export type Bot = (state: State) => Action | Promise<Action>;
export type Signal = Schemas["SignalFrame"]["signal"];

type Acknowledged = Schemas["ActFrame"] | Schemas["SignalFrame"] | Schemas["DeferFrame"];
type Reply = Schemas["AckFrame"] | Schemas["ErrorFrame"];

/** States kept for a slow reader. Each is complete, so the oldest can go. */
const BACKLOG = 1000;
/** A frame with no reply for this long is sent again: a refusal over the rate limit may not name its id. */
const REPLY_MS = 5000;
const isFinal = (reply: Reply) => reply.type === "ack" || !["unavailable", "rate_limited"].includes(reply.code);
const ownSeat = ({ you, room }: State) => (you === null ? null : room.seats[you]);
/** For a finished table: a `locked` one, such as a tournament's, plays one series and no more. */
const hasNoRematch = ({ room }: State) => room.locked && (room.ending !== "played" || room.series.winner !== null);

/** Read its states with `for await`, and `close` it. It reconnects by itself until it throws `Disconnected`. */
export class Connection {
  /** The newest state that has arrived, which the reader may not have reached yet. */
  latest: State | undefined;
  onTalk: (talk: Schemas["TalkFrame"]) => void = () => {};
  /** Called when the connection is lost. The next state means that it is back. */
  onDrop: () => void = () => {};

  readonly #socket: ReconnectingSocket;
  readonly #unread: State[] = [];
  /** The frames that are on their way, by id. Only an action answers a `turn`. */
  readonly #sent = new Map<string, { turn: number | null; reply: Reply | null }>();
  readonly #waiting = new Set<() => void>();
  /** The last state that asked a question before the reply to its answer arrived. */
  #answered: State | undefined;
  #online = false;
  #ended: Disconnected | undefined;
  #closed = false;

  /** With no token it watches. A seat has one connection at a time: a new one ends the old. */
  constructor(url: string, token: string | null = null) {
    this.#socket = new ReconnectingSocket(url, token, {
      frame: (frame) => this.#receive(frame),
      drop: () => {
        this.#online = false;
        this.#wake();
        this.onDrop();
      },
      end: (error) => this.#end(error),
    });
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<State, void> {
    while (!this.#closed) {
      const state = this.#unread.shift();
      if (state) yield state;
      else if (this.#ended) throw this.#ended;
      else await this.#until(() => this.#unread.length > 0 || this.#ended);
    }
  }

  /**
   * Whether `state` is the latest, and asks a question that no call of `act` has answered or is answering.
   *
   * Several states can carry one turn, and that is one question. But if a turn comes again after the server has
   * replied to its answer, the store has gone back, to a backup for example, and the question is open again.
   */
  needsAnswer(state: State): boolean {
    const acts = [...this.#sent.values()];
    const answering = acts.some(({ turn, reply }) => turn === state.turn && !(reply && isFinal(reply)));
    return state === this.latest && state.legal.length > 0 && state !== this.#answered && !answering;
  }

  /**
   * Answers the question that `state` asked, and resolves once the action is stored, however long that takes.
   *
   * False means that the table had moved on. Throws `Refusal` if the action breaks a rule.
   */
  act(state: State, action: Action): Promise<boolean> {
    return this.#deliver(state, { type: "act", turn: state.turn, action });
  }

  /** Makes a signal in the hand that `state` shows. False means that the hand was over. Throws `Refusal`. */
  async signal(state: State, signal: Signal): Promise<boolean> {
    if (!state.hand) throw new Refusal({ code: "not_playing", message: "this state shows no hand to signal in" });
    return this.#deliver(state, { type: "signal", signal, hand: state.hand.number });
  }

  /** Leaves the question that `state` asked to a partner. You may still answer it. Otherwise as `act`. */
  defer(state: State): Promise<boolean> {
    return this.#deliver(state, { type: "defer", turn: state.turn });
  }

  /** Sends a frame until it is stored or refused. Every try has the same id, so the server applies at most one. */
  async #deliver(state: State, frame: Acknowledged): Promise<boolean> {
    const id = randomId();
    try {
      for (let failures = 0; ; ) {
        const sent = { turn: frame.type === "act" ? frame.turn : null, reply: null as Reply | null };
        this.#sent.set(id, sent);
        await this.#until(() => this.#online);
        this.#socket.send({ ...frame, id });
        await this.#until(() => sent.reply || !this.#online, REPLY_MS);
        const { reply } = sent;
        if (!reply) continue;
        if (reply.type === "ack") return true;
        if (reply.code === "stale_turn" || (reply.code === "not_playing" && state.hand)) return false;
        if (isFinal(reply)) throw new Refusal(reply);
        await sleep(pauseAfter(failures++));
      }
    } finally {
      this.#sent.delete(id);
    }
  }

  /** Asks for a rematch, or takes that back. Resolves once the table shows it, or has moved on. */
  async ready(ready = true): Promise<void> {
    await this.#until(() => this.latest);
    const turn = this.latest?.turn;
    const isSettled = (now = this.latest) =>
      now?.room.status !== "finished" || now.turn !== turn || (ownSeat(now)?.ready ?? ready) === ready;
    while (!isSettled()) {
      this.#socket.send({ type: "ready", ready });
      await this.#until(isSettled, REPLY_MS);
    }
  }

  /** Takes the seat back from the Duck, which covers for a seat that is `away`. */
  comeBack(): void {
    this.#socket.hello();
  }

  say(phrase: Schemas["SayFrame"]["phrase"]): void {
    this.#socket.send({ type: "say", phrase });
  }

  /**
   * Plays the running match, or else the next, and gives its last state.
   *
   * It agrees to a rematch that others ask for. Where there can be none, it gives the result that stands.
   */
  async play(bot: Bot): Promise<State> {
    let begun = false;
    for await (const state of this) {
      const finished = state.room.status === "finished";
      if (finished && (begun || hasNoRematch(state))) return state;
      begun = !finished && state.you !== null;
      if (state !== this.latest) continue;
      const isAsked = state.room.seats.some((seat, at) => at !== state.you && seat?.ready && seat.connected);
      if (finished) await this.ready(isAsked);
      else if (ownSeat(state)?.away) this.comeBack();
      if (this.needsAnswer(state)) await this.act(state, await bot(state));
    }
    throw this.#ended;
  }

  /** Ends `for await`. The seat stays yours. */
  close(): void {
    this.#closed = true;
    this.#end(new Disconnected("the connection was closed"));
  }

  #receive(frame: Schemas["ServerFrame"]): void {
    if (frame.type === "state") {
      this.#online = true;
      this.latest = frame;
      if (this.#unread.push(frame) > BACKLOG) this.#unread.shift();
    } else if (frame.type === "talk") {
      this.onTalk(frame);
    } else if (frame.type === "ack" || frame.type === "error") {
      const sent = this.#sent.get(frame.id ?? "");
      if (sent) sent.reply = frame;
      if (sent && isFinal(frame) && this.latest?.turn === sent.turn) this.#answered = this.latest;
    }
    this.#wake();
  }

  #end(error: Disconnected): void {
    this.#socket.close();
    this.#online = false;
    this.#ended ??= error;
    this.#wake();
  }

  #wake(): void {
    for (const check of this.#waiting) check();
  }

  /** Resolves when the condition holds, or after `ms`. */
  #until(condition: () => unknown, ms?: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = (error?: Disconnected) => {
        clearTimeout(timer);
        this.#waiting.delete(check);
        if (error) reject(error);
        else resolve();
      };
      const check = () => (condition() ? settle() : this.#ended && settle(this.#ended));
      const timer = ms === undefined ? undefined : setTimeout(() => settle(), ms);
      this.#waiting.add(check);
      check();
    });
  }
}
