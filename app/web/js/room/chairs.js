// The lobby's picture of the table: who sits where, and what can be done with each seat.

/** @import { Stay } from "./stay.js" */
import { freeSeat, seatDuck, swapSeats } from "../api.js";
import { face, icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { LEVELS, nameOf, nameTag } from "../names.js";
import { attempt, closeSheet, openSheet } from "../shell.js";
import { freeSeats, namesOf, shortName } from "./people.js";
import { sit } from "./seating.js";

/** By seat, going round to the right. @type {Record<number, string[]>} */
const PLACES = {
  2: ["bottom", "top"],
  4: ["bottom", "right", "top", "left"],
  6: ["bottom", "low-right", "right", "top", "left", "low-left"],
};

/** @param {Stay} stay */
const canArrange = ({ isHost, room }) => isHost && room.status !== "playing" && !room.locked;

/** "with Bia", of whoever would move to that seat. @param {Stay} stay @param {number} number */
function partners({ room, you }, number, from = you) {
  const others = room.seats.flatMap((seat, at) =>
    seat && at !== number && at !== from && at % 2 === number % 2 ? [seat] : [],
  );
  return others.length > 0 && t.lobby.with(namesOf(others));
}

/** What the host can do with a seat. @param {Stay} stay @param {number} number */
function openChair(stay, number) {
  /** @param {import("../dom.js").View} label @param {() => Promise<unknown>} task */
  const button = (label, task) => h("button.plain", { onclick: () => attempt(() => task().then(closeSheet)) }, label);
  openSheet(() => {
    const { id, room, you, hostToken } = stay;
    const seat = room.seats[number];
    const swaps = room.seats.map((other, at) => {
      if (at === number || !(seat || at === you) || (seat?.bot && other?.bot)) return null;
      const toFree = [t.lobby.toFreeSeat, h("small", null, partners(stay, at, number))];
      const label = !seat
        ? t.lobby.sitHere
        : at === you
          ? t.lobby.swapWithYou
          : other
            ? t.lobby.swap(shortName(other))
            : toFree;
      return button(label, () => swapSeats(id, [number, at], hostToken));
    });
    const options = [
      swaps,
      you === null &&
        freeSeats(room).includes(number) &&
        button(t.lobby.sitHere, async () => [closeSheet(), await sit(stay, number)]),
      !seat &&
        [...LEVELS].reverse().map((level) => {
          const label = [t.levels[level].seat, h("small", null, t.levels[level].skill)];
          return button(label, () => seatDuck(id, hostToken, number, level));
        }),
      seat && number !== you && button([icon("close"), t.lobby.remove], () => freeSeat(id, number, hostToken)),
    ];
    const body = room.status === "playing" ? h("p", null, t.errors.already_playing) : h("div.options", null, options);
    return { title: seat ? nameOf(seat, 20) : t.lobby.free, body };
  });
}

/** The line under a name. @param {Stay} stay @param {number} number */
function caption({ room, you }, number) {
  const seat = room.seats[number];
  const isPartner = you !== null && room.players > 2 && number % 2 === you % 2;
  const words = [
    number === you ? t.you : isPartner && t.lobby.partner,
    number === room.host_seat && t.lobby.host,
    seat && !seat.connected ? t.lobby.notHere : seat?.ready && t.lobby.ready,
  ];
  return words.filter(Boolean).join(" · ");
}

/** @param {Stay} stay @param {number} number */
function chair(stay, number) {
  const { room, you, queued } = stay;
  const seat = room.seats[number];
  const isHost = canArrange(stay);
  const canTake = you === null ? !queued && freeSeats(room).includes(number) : !room.locked && (!seat || seat.bot);
  const inside = seat
    ? [
        face(seat, number),
        number === room.host_seat && h("span.badge", null, icon("host")),
        h("b", null, nameTag(seat, true)),
        h("small", null, canTake && !isHost ? t.lobby.takeOver : caption(stay, number)),
      ]
    : [
        h("span.face.vacant", null, icon("plus")),
        h("b", null, isHost ? t.lobby.free : t.lobby.sitHere),
        h("small", null, partners(stay, number)),
      ];
  const onclick = () => (isHost ? openChair(stay, number) : attempt(() => sit(stay, number)));
  return h(
    "li.chair",
    {
      key: number,
      "data-place": PLACES[room.players][number],
      "data-tone": number % 2 === (you ?? 0) % 2 ? "near" : "far",
      "data-absent": Boolean(seat && !seat.connected),
    },
    isHost || canTake ? h("button", { onclick, "data-seat": number }, inside) : h("div", null, inside),
  );
}

/** @param {Stay} stay */
export function chairs(stay) {
  const { seats, players } = stay.room;
  const all = seats.map((_, number) => chair(stay, number));
  return h(
    "div.chairs",
    { "data-players": players },
    h("p", null, canArrange(stay) ? t.lobby.tapSeat : t.lobby.teams[players]),
    h("ul", { "aria-label": t.lobby.seats }, all),
  );
}
