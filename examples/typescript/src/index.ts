// A Pato client for browsers and Node. Every type comes from openapi.json.

import createClient, { type Client } from "openapi-fetch";
import { Connection } from "./connection.js";
import { resending, type Schemas, unwrap } from "./http.js";
import type { paths } from "./schema.js";

export { type Action, type Bot, Connection, type State } from "./connection.js";
export { Refusal, type Schemas, unwrap } from "./http.js";
export { Disconnected } from "./socket.js";

/** The header for a request that needs a token. */
export const bearer = (token?: string): Record<string, string> => (token ? { Authorization: `Bearer ${token}` } : {});

const about = (id: string, token?: string) => ({ params: { path: { id } }, headers: bearer(token) });

/** One server. Its methods throw `Refusal` when the server says no. */
export class Pato {
  /** Every route, typed, with safe resending. Pass a reply to `unwrap`. */
  readonly api: Client<paths>;
  readonly #server: string;

  /** An API key is for programs on a server: never put one in a web page. */
  constructor(server: string, apiKey?: string) {
    if (!/^https?:\/\//i.test(server)) throw new TypeError("a server's address starts with http:// or https://");
    this.#server = new URL(server).href.replace(/\/+$/, "");
    this.api = createClient<paths>({ baseUrl: this.#server, fetch: resending, headers: bearer(apiKey) });
  }

  async create(body: Schemas["RoomRequest"] = {}): Promise<Schemas["RoomCreated"]> {
    return unwrap(await this.api.POST("/v1/rooms", { body }));
  }

  async sit(id: string, body: Schemas["SeatRequest"]): Promise<Schemas["SeatTaken"]> {
    return unwrap(await this.api.POST("/v1/rooms/{id}/seats", { ...about(id), body }));
  }

  /** A seat among whoever else is looking for that game. */
  async quick(body: Schemas["QuickRequest"]): Promise<Schemas["QuickSeat"]> {
    return unwrap(await this.api.POST("/v1/quick", { body }));
  }

  async addBot(id: string, hostToken: string, body: Schemas["BotRequest"] = {}): Promise<Schemas["BotSeated"]> {
    return unwrap(await this.api.POST("/v1/rooms/{id}/bots", { ...about(id, hostToken), body }));
  }

  async start(id: string, token: string): Promise<Schemas["RoomView"]> {
    return unwrap(await this.api.POST("/v1/rooms/{id}/start", about(id, token)));
  }

  /** A seat's connection, or with no token a spectator's. */
  connect(id: string, token: string | null = null): Connection {
    return new Connection(`${this.#server.replace(/^http/, "ws")}/v1/rooms/${encodeURIComponent(id)}/ws`, token);
  }
}
