// The lobby's picture of the table: who sits where, and which seats can be taken.

/** @import { Visit } from "./visit.js" */
import { freeSeat, seatDuck } from "../api.js";
import { face, icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { attempt } from "../shell.js";
import { sit } from "./seating.js";

/** @param {Visit} visit @param {number} number */
function chair(visit, number) {
  const { company, keys, id } = visit;
  const { room, you } = company;
  const seat = room.seats[number];
  const across = (number + 2) % 4;
  const partner = room.players === 4 && !company.isFree(across) && across !== you && t.lobby.with(company.name(across));
  const props = { key: number, "data-place": company.place(number, 0), "data-tone": company.tone(number) };
  if (!seat || company.isFree(number)) {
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

/** @param {Visit} visit */
export function chairs(visit) {
  const { room } = visit.company;
  const all = room.seats.map((_, number) => chair(visit, number));
  return h(
    "div.chairs",
    null,
    h("p", null, room.players === 4 ? t.lobby.opposite : t.terms.players[2]),
    h("ul", { "aria-label": t.lobby.seats }, all),
  );
}
