// The HTTP half of the public API.

/** @import { History, Room, Variant, VariantName } from "./protocol.js" */

/** The server's root, found from this file's address, so that the page also works under a proxy's path. */
export const ROOT = new URL("../../../", import.meta.url);
const PATIENCE_MS = 15_000;

export class Refusal extends Error {
  /** @param {string} code A protocol error code, or one of the page's own. */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @param {string} method @param {string} path @param {{body?: object, token?: string}} [options] */
async function request(method, path, { body, token } = {}) {
  const response = await fetch(new URL(`v1/${path}`, ROOT), {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Refusal("offline");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && (reply || response.status === 204)) return reply;
  throw new Refusal(reply?.code ?? "unavailable");
}

/** @param {object} body @returns {Promise<{id: string, host_token: string}>} */
export const createRoom = (body) => request("POST", "rooms", { body });

/** @param {string} id @returns {Promise<Room>} */
export const readRoom = (id) => request("GET", `rooms/${id}`);

/** @param {string | null} after @returns {Promise<{rooms: Room[], next: string | null}>} */
export const listRooms = (after) => request("GET", after ? `rooms?after=${encodeURIComponent(after)}` : "rooms");

/** @param {string} id @param {string} name @param {number} [seat] @returns {Promise<{token: string}>} */
export const takeSeat = (id, name, seat) =>
  request("POST", `rooms/${id}/seats`, { body: { name, seat } }).catch((error) => {
    // The name is the only part of this request that a player types.
    throw error.code === "invalid_message" ? new Refusal("bad_name") : error;
  });

/** @param {string} id @param {number} seat @param {string | undefined} token */
export const freeSeat = (id, seat, token) => request("DELETE", `rooms/${id}/seats/${seat}`, { token });

/** @param {string} id @param {string | undefined} token @param {number} [seat] */
export const seatDuck = (id, token, seat) =>
  request("POST", `rooms/${id}/bots`, { token, body: { bot: "duck", seat } });

/** @param {string} id @param {string | undefined} token */
export const startMatch = (id, token) => request("POST", `rooms/${id}/start`, { token });

/** @param {string} id @param {number} seat @param {string | undefined} token */
export const coverSeat = (id, seat, token) => request("POST", `rooms/${id}/seats/${seat}/cover`, { token });

/** @param {string} id @param {number} last @returns {Promise<History>} */
export const readHistory = (id, last) => request("GET", `rooms/${id}/history?last=${last}`);

/** Empty until `loadVariants` has succeeded. @type {Map<VariantName, Variant>} */
export const variants = new Map();

export async function loadVariants() {
  if (variants.size) return;
  for (const variant of (await request("GET", "variants")).variants) variants.set(variant.name, variant);
}
