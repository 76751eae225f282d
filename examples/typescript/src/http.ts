// Requests that are safe to send again, and the errors of the whole client.

import type { components } from "./schema.js";

export type Schemas = components["schemas"];

/** For how long a request whose reply was lost is sent again. A server can restart in that time. */
const RESEND_MS = 45_000;
/** Longer than the server holds a request for a newer state. */
const TIMEOUT_MS = 40_000;
const TRIES_WHEN_BUSY = 5;

/** The server said no, and changed nothing. */
export class Refusal extends Error {
  override name = "Refusal";
  readonly code: Schemas["ErrorReply"]["code"];

  constructor({ code, message }: Schemas["ErrorReply"]) {
    super(`${code}: ${message}`);
    this.code = code;
  }
}

/** Browsers have `crypto.randomUUID` only on HTTPS. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** In milliseconds, doubling. The jitter keeps a restarted server's clients from all returning at once. */
export function pauseAfter(failures: number): number {
  return Math.min(100 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** `fetch`, sent again when its reply is lost or the server is busy. A POST's `Idempotency-Key` makes it act once. */
export async function resending(request: Request): Promise<Response> {
  if (request.method === "POST" && !request.headers.has("Idempotency-Key")) {
    request.headers.set("Idempotency-Key", randomId());
  }
  // A second DELETE could free the seat of someone who has just sat down.
  const until = request.method === "DELETE" ? 0 : Date.now() + RESEND_MS;
  for (let tries = 1; ; tries++) {
    const isLast = Date.now() > until;
    try {
      const signal = AbortSignal.any([request.signal, AbortSignal.timeout(TIMEOUT_MS)]);
      const response = await fetch(request.clone(), { signal });
      const isFromPato = response.headers.get("Content-Type")?.startsWith("application/json");
      const mayPass = isFromPato
        ? [429, 503].includes(response.status) && tries < TRIES_WHEN_BUSY
        : [502, 503, 504].includes(response.status);
      await response.clone().arrayBuffer(); // A reply can be cut off after its headers.
      if (isLast || !mayPass) return response;
    } catch (error) {
      if (isLast || request.signal.aborted) throw error;
    }
    await sleep(pauseAfter(tries));
  }
}

/** The data of a reply from `Pato.api`. Throws `Refusal` if the server said no. */
export function unwrap<T>(reply: { data?: T; error?: Schemas["ErrorReply"]; response: Response }): T {
  if (reply.response.ok) return reply.data as T;
  if (reply.error?.code) throw new Refusal(reply.error);
  throw new Error(`${reply.response.url} answered ${reply.response.status}, and not as a Pato server does`);
}
