// What a table is waiting for, said to someone who cannot start it.

/** @import { Room } from "../protocol.js" */
import { h } from "../dom.js";
import { openNewTable } from "../home/new-table.js";
import { t } from "../language.js";
import { emptySeats, namesOf, peopleAt, shortName } from "./people.js";

/** @param {Room} room @returns {[what: string, detail?: string | false | null]} */
function awaited(room) {
  const empty = emptySeats(room).length;
  const host = room.host_seat === null ? null : room.seats[room.host_seat];
  const absent = peopleAt(room).filter((person) => !person.connected);
  const passes = host && !host.connected && t.lobby.hostAway;
  const isFirst = room.status === "waiting";
  if (isFirst && room.fill_seconds) return [t.lobby.looking, t.lobby.ducksCome(room.fill_seconds)];
  // At a table that a program made, the host may be nobody who sits there.
  if (isFirst && room.start === "by_host")
    return host ? [t.lobby.waitStart(shortName(host)), passes] : [t.lobby.waitHost, t.lobby.onlyHostStarts];
  if (empty) return [t.lobby.waitPlayers(empty), passes || (host && t.lobby.hostFills(shortName(host)))];
  if (isFirst) return [t.lobby.waitFor(namesOf(absent)), t.lobby.whenPresent];
  const unready = peopleAt(room).filter((person) => person.connected && !person.ready);
  return [unready.length ? t.lobby.waitFor(namesOf(unready)) : t.lobby.aboutToStart];
}

/** @param {{room: Room}} table */
export function waiting({ room }) {
  const [what, detail] = awaited(room);
  return h("p.waiting", { role: "status" }, what, detail && h("small", null, detail));
}

export const newTableButton = () => h("button.plain.small", { onclick: openNewTable }, t.home.create);
