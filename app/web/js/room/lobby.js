// A table between matches: who sits where, the link, and the start.

/** @import { Room, State } from "../protocol.js" */
/** @import { Visit } from "./visit.js" */
import { freeSeat, seatDuck, variants } from "../api.js";
import { face, icon } from "../art/figures.js";
import { h } from "../dom.js";
import { frame } from "../frame.js";
import { t } from "../language.js";
import { attempt } from "../shell.js";
import { notices } from "./notices.js";
import { leaveTable, nameField, sit, start } from "./seating.js";
import { share } from "./share.js";

/** @param {Room} room @param {number} number */
export const isFree = (room, number) => !room.seats[number] || Boolean(room.seats[number].stand_in);

/** The table's terms, with each house rule that differs from the game's usual one. @param {Room} room */
export function terms(room) {
  const { rules } = room;
  const usual = variants.get(room.variant)?.defaults ?? rules;
  const facts = [
    t.terms.players[room.players],
    t.terms.target(rules.target),
    t.terms.clock(room.turn_seconds),
    room.public && t.terms.public,
    room.practice && t.terms.practice,
    rules.tie_lead !== usual.tie_lead && t.terms.tier,
    rules.iron_hand !== usual.iron_hand && t.terms.openIron,
    rules.concede !== usual.concede && (rules.concede ? t.terms.concede : t.terms.noConcede),
  ];
  return h(
    "ul.tags",
    null,
    facts.map((fact) => fact && h("li", null, fact)),
  );
}

/** @param {Visit} visit @param {State} state @param {number} number */
function chair(visit, { room, you }, number) {
  const { company, keys, id } = visit;
  const seat = room.seats[number];
  const across = (number + 2) % 4;
  const partner = room.players === 4 && !isFree(room, across) && across !== you && t.lobby.with(company.name(across));
  const props = { key: number, "data-place": company.place(number, 0), "data-tone": company.tone(number) };
  if (!seat || isFree(room, number)) {
    const take = { onclick: () => attempt(() => sit(visit, number)), "data-seat": number };
    const addDuck = { onclick: () => attempt(() => seatDuck(id, keys.host, number)) };
    return h(
      "li.chair",
      props,
      h(
        "button.vacant",
        take,
        h("span.face", null, icon("plus")),
        h("b", null, t.lobby.sitHere),
        h("small", null, partner),
      ),
      keys.host && !seat && h("button.tiny", addDuck, t.lobby.addDuck),
    );
  }
  const name = company.name(number);
  const remove = { onclick: () => attempt(() => freeSeat(id, number, keys.host)), "aria-label": t.lobby.remove(name) };
  const isPartner = room.players === 4 && across === you;
  return h(
    "li.chair",
    { ...props, "data-absent": !seat.bot && !seat.connected },
    face(seat, number),
    h("b", null, h("bdi", null, name)),
    h("small", null, number === you ? t.you : isPartner ? t.lobby.partner : partner),
    keys.host && number !== you && h("button.remove", remove, icon("close")),
  );
}

/** @param {Visit} visit @param {State} state */
function nextStep(visit, { room, you }) {
  const empty = room.seats.filter((seat) => !seat).length;
  const rematch = room.status === "finished";
  if (visit.keys.host || (rematch && you !== null && !empty)) {
    const begin = { id: "start", onclick: () => attempt(() => start(visit, room)) };
    const label = rematch ? t.ending.rematch : t.lobby.start;
    return h("button.gold.large", begin, label, empty > 0 && h("small", null, t.lobby.ducksFill(empty)));
  }
  if (you === null && room.seats.some((_, number) => isFree(room, number))) return null;
  const waits = empty && (rematch || room.start === "when_full") ? t.lobby.waitPlayers(empty) : t.lobby.waitHost;
  return h("p.waiting", { role: "status" }, you === null ? t.lobby.full : waits);
}

/** @param {Visit} visit @param {State} state */
export function lobby(visit, state) {
  const { room, you } = state;
  const free = room.seats.findIndex((_, number) => isFree(room, number));
  const joining = you === null && free >= 0;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => sit(visit));
  };
  const joinForm = h("form.inline", { onsubmit }, nameField(), h("button.gold", null, t.lobby.sit));
  const chairs = room.seats.map((_, number) => chair(visit, state, number));
  return frame(
    h(
      "main.lobby",
      null,
      notices(visit),
      h("div.heading", null, h("h1", null, t.games[room.variant].name), terms(room)),
      joining
        ? h(
            "section.panel",
            { key: "join" },
            h("h2", null, t.lobby.invited),
            joinForm,
            h("p.aside", null, t.lobby.orPick),
          )
        : h("section.panel", null, h("h2", null, t.share.title), share(room.id)),
      h(
        "div.chairs",
        null,
        h("p", null, room.players === 4 ? t.lobby.opposite : t.terms.players[2]),
        h("ul", { "aria-label": t.lobby.seats }, chairs),
      ),
      h(
        "div.next",
        null,
        nextStep(visit, state),
        you !== null && h("button.link", { onclick: () => attempt(() => leaveTable(visit)) }, t.menu.leave),
      ),
    ),
    room.variant,
  );
}
