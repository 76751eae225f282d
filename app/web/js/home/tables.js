// The tables that the first screen lists: the player's own, and the public ones.

/** @import { Room } from "../protocol.js" */
import { listRooms, readRoom } from "../api.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { pathOf } from "../invite.js";
import { t } from "../language.js";
import { forgetKeys, seatedTables } from "../memory.js";
import { Company } from "../room/company.js";
import { attempt, go, redraw } from "../shell.js";

const REFRESH_MS = 10_000;

/** @param {Room} room @param {string} action */
function row(room, action) {
  const company = new Company(room, null);
  const names = room.seats.flatMap((_, seat) => (company.isFree(seat) ? [] : [company.name(seat)]));
  return h(
    "li",
    { key: room.id },
    h(
      "button.row",
      { onclick: () => go(pathOf(room.id)) },
      h("b", null, `${t.games[room.variant].short} · ${names.length}/${room.players}`),
      h("small", null, names.join(", ") || t.home.empty),
      h("span", null, action, icon("next")),
    ),
  );
}

/** @param {Room[]} rooms @param {string} action */
function rows(rooms, action) {
  const all = rooms.map((room) => row(room, action));
  return h("ul.rows", null, all);
}

/** Returns the view of the tables that the player can go back to, which fills as the server answers. */
export function ownTables() {
  /** @type {Room[]} */
  const rooms = [];
  for (const id of seatedTables().slice(0, 2)) {
    readRoom(id).then(
      (room) => room.status !== "finished" && rooms.push(room) && redraw(),
      (error) => error.code === "room_not_found" && forgetKeys(id),
    );
  }
  return () => rooms.length > 0 && rows(rooms, t.home.resume);
}

/** The list is kept fresh until the player asks for more of it, or `stop` is called. */
export function publicTables() {
  /** @type {{rooms: Room[], next: string | null} | null} */
  let listed = null;
  let paged = false;

  // A list that cannot be had just now is tried again at the next refresh.
  const refresh = async () => {
    if (document.hidden || paged) return;
    listed = await listRooms(null).catch(() => listed);
    redraw();
  };
  const more = async () => {
    const page = await listRooms(listed?.next ?? null);
    paged = true;
    listed = { rooms: [...(listed?.rooms ?? []), ...page.rooms], next: page.next };
  };
  const timer = setInterval(refresh, REFRESH_MS);
  refresh();

  const view = () => [
    listed?.rooms.length ? rows(listed.rooms, t.home.join) : h("p.aside", null, listed && t.home.noPublic),
    listed?.next && h("button.plain.small", { onclick: () => attempt(more) }, t.home.more),
  ];
  return { view, stop: () => clearInterval(timer) };
}
