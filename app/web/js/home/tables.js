// The tables that the first screen lists: the player's own, and the public ones.

/** @import { Room } from "../protocol.js" */
import { listPlaying, listRooms, readRoom } from "../api.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { pathOf, TO_WATCH } from "../invite.js";
import { t } from "../language.js";
import { forgetKeys, seatedTables } from "../memory.js";
import { nameOf } from "../names.js";
import { peopleAt } from "../room/people.js";
import { attempt, go, openSheet, redraw } from "../shell.js";

const REFRESH_MS = 10_000;
const OWN_READ = 8;
const OWN_SHOWN = 2;

/** @param {Room} room @param {string} action @param {string} hash */
function row(room, action, hash) {
  const names = peopleAt(room).map((person) => nameOf(person));
  const game = t.games[room.variant].short;
  const details = [room.title && game, t.home.stages[room.status], names.join(", ") || t.home.empty];
  return h(
    "li",
    { key: room.id },
    h(
      "button.row",
      { onclick: () => go(pathOf(room.id) + hash) },
      h("b", null, h("bdi", null, room.title ?? game), hash !== TO_WATCH && ` · ${names.length}/${room.players}`),
      h("small", null, details.filter(Boolean).join(" · ")),
      h("span", null, action, icon("next")),
    ),
  );
}

/** @param {Room[]} rooms @param {string} action */
function rows(rooms, action, hash = "") {
  const all = rooms.map((room) => row(room, action, hash));
  return h("ul.rows", null, all);
}

/** Returns the view of the tables that the player can go back to, which fills as the server answers. */
export function ownTables() {
  /** The latest first. @type {Room[]} */
  const found = [];
  let shown = OWN_SHOWN;
  for (const [index, id] of seatedTables().slice(0, OWN_READ).entries()) {
    const keep = (/** @type {Room} */ room) => {
      found[index] = room;
      redraw();
    };
    readRoom(id).then(keep, (error) => error.code === "room_not_found" && forgetKeys(id));
  }
  const showAll = () => {
    shown = OWN_READ;
    redraw();
  };
  return () => {
    const rooms = found.filter(Boolean);
    return [
      rooms.length > 0 && rows(rooms.slice(0, shown), t.home.resume),
      rooms.length > shown && h("button.link", { onclick: showAll }, t.home.more),
    ];
  };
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
    listed?.rooms.length ? rows(listed.rooms, t.home.join) : null,
    listed?.next && h("button.plain.small", { onclick: () => attempt(more) }, t.home.more),
  ];
  return { view, stop: () => clearInterval(timer) };
}

/** Lists the public matches that are being played. */
export async function openPlaying() {
  const { rooms } = await listPlaying();
  openSheet(() => ({
    title: t.matches.watchOne,
    body: rooms.length ? rows(rooms, t.matches.watch, TO_WATCH) : h("p", null, t.matches.noneOn),
  }));
}
