// Who is at a table, as one player speaks of them.

/** @import { Someone } from "../names.js" */
/** @import { Room, State } from "../protocol.js" */
import { t } from "../language.js";
import { nameOf } from "../names.js";

/** @typedef {Someone & {now?: number | null}} Player `now` is the seat that someone of a lineup has since taken. */

const LONGEST_IN_SENTENCE = 14;
/** Play goes round to the right, as at a real table. @type {Record<number, string[]>} */
const PLACES = {
  2: ["bottom", "top"],
  4: ["bottom", "right", "top", "left"],
  6: ["bottom", "lower-right", "upper-right", "top", "upper-left", "lower-left"],
};

/** "Ana and Bia", in the page's language. @param {string[]} names @param {Intl.ListFormatType} [type] */
export const listed = (names, type = "conjunction") => new Intl.ListFormat(t.locale, { type }).format(names);

export class Company {
  /** @param {Room} room @param {number | null} you @param {(Player | null)[]} players By seat. */
  constructor(room, you, players = room.seats) {
    this.room = room;
    this.you = you;
    this.players = players;
    /** The team at the bottom of the screen. */
    this.near = (you ?? 0) % 2;
  }

  /** Those who were dealt the latest hand, wherever they are now. @param {State} state */
  static dealtIn({ room, you }) {
    if (!room.lineup) return new Company(room, you);
    const seat = room.lineup.findIndex(({ now }) => you !== null && now === you);
    return new Company(room, seat < 0 ? null : seat, room.lineup);
  }

  /** The players of an earlier hand, of whom this player may not be one. @param {(Player | null)[]} players */
  among(players) {
    const me = this.you === null ? null : this.players[this.you];
    const seat = players.findIndex((one) => me && one?.name === me.name && one.namesake === me.namesake && !one.bot);
    const company = new Company(this.room, seat < 0 ? null : seat, players);
    if (seat < 0) company.near = this.near;
    return company;
  }

  /** Where the player of that seat sits now; null if they have left. @param {number} number */
  seatNow(number) {
    const now = this.players[number]?.now;
    return now === undefined ? number : now;
  }

  /** @param {number} seat @param {number} [longest] */
  name(seat, longest) {
    const player = this.players[seat];
    return player ? nameOf(player, longest) : t.table.emptySeat;
  }

  /** A long name would push the point of a sentence off the screen. @param {number} seat */
  short(seat) {
    return this.name(seat, LONGEST_IN_SENTENCE);
  }

  /** For a sentence: null stands for the player, who is spoken to and not named. @param {number} seat */
  who(seat) {
    return seat === this.you ? null : this.short(seat);
  }

  /** @param {number} team */
  team(team) {
    const alone = this.room.players === 2;
    if (this.you === null)
      return listed(this.players.flatMap((_, seat) => (seat % 2 === team ? this.short(seat) : [])));
    if (team === this.near) return alone ? t.you : t.us;
    return alone ? this.short(team) : t.them;
  }

  /** Null for a spectator. @param {number} team */
  isMine(team) {
    return this.you === null ? null : team === this.near;
  }

  /** Picks the colour. @param {number | null} seat A seat or a team; null for a tie. */
  tone(seat) {
    return seat === null ? "tie" : seat % 2 === this.near ? "near" : "far";
  }

  /** @param {number} seat */
  place(seat) {
    const { players } = this.room;
    return PLACES[players][(seat - (this.you ?? this.near) + players) % players];
  }
}
