// A websocket that reconnects, with growing pauses, until the server refuses it or stays away too long.

import { pauseAfter, type Schemas } from "./http.js";

const PATIENCE_MS = 300_000;
/** After this much silence a ping is sent, and after as much again the socket counts as lost. */
const QUIET_MS = 10_000;

/** The table is out of reach for good. `code` is the websocket's close code, or null if the server is gone. */
export class Disconnected extends Error {
  override name = "Disconnected";
  readonly code: number | null;

  constructor(message: string, code: number | null = null) {
    super(message);
    this.code = code;
  }
}

interface Listener {
  frame(frame: Schemas["ServerFrame"]): void;
  /** Called once for each outage. */
  drop(): void;
  end(error: Disconnected): void;
}

export class ReconnectingSocket {
  #socket: WebSocket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  #downSince = 0;
  #closed = false;

  constructor(
    private readonly url: string,
    private readonly token: string | null,
    private readonly listener: Listener,
  ) {
    this.#openOrEnd();
  }

  hello(): void {
    this.send({ type: "hello", token: this.token });
  }

  /** A frame sent while the socket is down is lost. */
  send(frame: Schemas["ClientFrame"]): void {
    if (this.#socket && this.#socket.readyState === this.#socket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  close(): void {
    this.#closed = true;
    this.#discard();
  }

  #openOrEnd(): void {
    this.#open().catch((error) => this.listener.end(new Disconnected(`cannot open ${this.url}: ${error}`)));
  }

  async #open(): Promise<void> {
    // Node has a WebSocket of its own only from version 22.
    const Socket = globalThis.WebSocket ?? (await import("ws")).WebSocket;
    if (this.#closed) return;
    const socket = new Socket(this.url);
    this.#socket = socket;
    this.#expectNews();
    socket.onopen = () => this.hello();
    socket.onerror = () => {}; // A close follows.
    socket.onclose = ({ code, reason }) => this.#lost(code, reason);
    socket.onmessage = ({ data }) => {
      const frame: Schemas["ServerFrame"] = JSON.parse(data);
      if (frame.type === "state") this.#failures = 0;
      this.#expectNews();
      this.listener.frame(frame);
    };
  }

  #expectNews(): void {
    this.#after(QUIET_MS, () => {
      this.send({ type: "ping" });
      this.#after(QUIET_MS, () => this.#lost(1006, "it fell silent"));
    });
  }

  #lost(code: number, reason: string): void {
    this.#discard();
    if (code >= 4000) {
      this.listener.end(new Disconnected(`closed with ${code}: ${reason}`, code));
    } else if (this.#failures > 0 && Date.now() - this.#downSince > PATIENCE_MS) {
      this.listener.end(new Disconnected(`gave up on ${this.url} after ${PATIENCE_MS / 1000} seconds`));
    } else {
      this.#after(pauseAfter(this.#failures), () => this.#openOrEnd());
      if (this.#failures++ === 0) {
        this.#downSince = Date.now();
        this.listener.drop();
      }
    }
  }

  #discard(): void {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #after(ms: number, task: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }
}
