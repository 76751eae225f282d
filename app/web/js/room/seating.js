// Making a table, and sitting down and getting up at one.

/** @import { Stay } from "./stay.js" */
import { createRoom, freeSeat, readRoom, seatDuck, startMatch, takeSeat } from "../api.js";
import { pathOf } from "../invite.js";
import { t } from "../language.js";
import { keepKeys } from "../memory.js";
import { go } from "../shell.js";
import { playerName, requireName } from "./name.js";

/** @param {object} terms @param {string} name */
async function host(terms, name) {
  const { id, host_token } = await createRoom(terms);
  const { token } = await takeSeat(id, name);
  keepKeys(id, { host: host_token, token });
  return { id, host_token };
}

/** @param {object} terms */
export async function createTable(terms) {
  const { id } = await host({ ...terms, start: "by_host" }, requireName());
  go(pathOf(id));
}

/** Nobody waits for a lone player, so the table has no clock. @param {string} variant */
export async function playNow(variant) {
  const terms = { variant, turn_seconds: null, bot_delay_ms: 900, start: "by_host" };
  const { id, host_token } = await host(terms, playerName() || t.player);
  await Promise.all([1, 2, 3].map((seat) => seatDuck(id, host_token, seat)));
  await startMatch(id, host_token);
  go(pathOf(id));
}

/** The server closes a freed seat's socket, so the page lets go of it first. @param {Stay} visit */
async function getUp(visit) {
  const seat = visit.state?.you ?? null;
  if (seat === null) return;
  visit.connection?.close();
  await freeSeat(visit.id, seat, visit.keys.token);
  keepKeys(visit.id, { token: undefined });
}

/** Takes a seat, or moves to it. @param {Stay} visit @param {number} [seat] */
export async function sit(visit, seat) {
  const { id, state } = visit;
  const you = state?.you ?? null;
  // Another tab has sat down since this one came in.
  if (you === null && visit.keys.token) return visit.connect();
  const name = you === null ? requireName() : (state?.room.seats[you]?.name ?? t.player);
  /** @param {number | undefined} at */
  const take = async (at) => keepKeys(id, { token: (await takeSeat(id, name, at)).token });
  try {
    await getUp(visit);
    await take(seat);
  } catch (error) {
    // Someone was quicker: a player who got up for that seat is not left standing.
    if (you !== null && !visit.keys.token) await take(you);
    throw error;
  } finally {
    if (visit.keys.token || you !== null) visit.connect();
  }
}

/** @param {Stay} visit */
export async function leaveTable(visit) {
  try {
    await getUp(visit);
  } catch (error) {
    visit.connect();
    throw error;
  }
  go("");
}

/** The host can at any time, and any player can ask a full table for a rematch. @param {Stay} visit */
export function canStart({ keys, company: { room, you, emptySeats } }) {
  return Boolean(keys.host) || (room.status === "finished" && you !== null && !emptySeats.length);
}

/** Starts a match or a rematch. The host's Ducks fill whatever is empty. @param {Stay} visit */
export async function start({ id, keys, company }) {
  try {
    for (const seat of company.emptySeats) await seatDuck(id, keys.host, seat);
    await startMatch(id, keys.host ?? keys.token);
  } catch (error) {
    // Two players asked for the rematch at once, or the last Duck started it.
    if ((await readRoom(id)).status !== "playing") throw error;
  }
}
