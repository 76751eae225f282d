// Sitting down at a table, moving, getting up, and starting its match.

/** @import { Stay } from "./stay.js" */
import { freeSeat, leaveQueue, readRoom, seatDuck, startMatch, swapSeats, takePlace } from "../api.js";
import { errand, unanswered } from "../errands.js";
import { dropToken, keepKeys } from "../memory.js";
import { attempt, go } from "../shell.js";
import { requireName } from "./name.js";
import { emptySeats } from "./people.js";

/** @typedef {{where: "seats" | "queue", body: {name: string, seat?: number, host_token?: string}}} Wish */

/** @param {Stay} stay @param {Wish} wanted */
async function ask(stay, wanted) {
  // Another tab may have sat down since this one came in.
  if (!stay.keys.token) {
    // An unanswered request may hold a seat already, so it goes in place of this one.
    const first = /** @type {Wish} */ (unanswered(stay.id)?.wish ?? wanted);
    await errand(stay.id, first, async ({ where, body }, key) => {
      const { token } = await takePlace(stay.id, where, body, key);
      keepKeys(stay.id, { token, name: body.name, namesake: undefined });
    });
  }
  stay.connect();
}

/** Finishes what a reload cut short. @param {Stay} stay */
export function resumeSitting(stay) {
  const cut = unanswered(stay.id);
  if (cut && !stay.keys.token) attempt(() => ask(stay, cut.wish));
}

/** Takes a seat, or moves to it. @param {Stay} stay @param {number} [seat] */
export function sit(stay, seat) {
  const { id, you, keys } = stay;
  if (you !== null) return swapSeats(id, [you, seat ?? you], keys.token);
  return ask(stay, { where: "seats", body: { name: requireName(), seat, host_token: stay.hostToken } });
}

/** Waits for the next seat that can be had. @param {Stay} stay */
export const joinQueue = (stay) => ask(stay, { where: "queue", body: { name: requireName() } });

/** Gives up a seat, or a place in the queue. @param {Stay} stay */
async function getUp({ id, you, keys: { token }, connection }) {
  if (!token) return;
  // The server is about to close this socket, which would read as being thrown out.
  connection?.close();
  await (you === null ? leaveQueue(id, token) : freeSeat(id, you, token));
  dropToken(id, token);
}

/** Stays on to watch. @param {Stay} stay */
export const withdraw = (stay) => getUp(stay).finally(() => stay.connect());

/** @param {Stay} stay */
export async function leaveTable(stay) {
  try {
    await getUp(stay);
  } catch (error) {
    stay.connect();
    throw error;
  }
  go("");
}

/** The host can at any time, and any player can start a full table's rematch. @param {Stay} stay */
export function canStart({ isHost, room, you }) {
  return isHost || (room.status === "finished" && you !== null && !emptySeats(room).length);
}

/** Starts a match or a rematch. The host's Ducks fill whatever is empty. @param {Stay} stay */
export async function start({ id, keys, room, hostToken }) {
  try {
    for (const seat of emptySeats(room)) {
      // A friend who sits down at this very moment is welcome to the seat.
      await seatDuck(id, hostToken, seat).catch((error) => {
        if (!["seat_taken", "room_full"].includes(error.code)) throw error;
      });
    }
    await startMatch(id, hostToken ?? keys.token);
  } catch (error) {
    // Two players started it at once, or the last Duck did.
    if ((await readRoom(id)).status !== "playing") throw error;
  }
}
