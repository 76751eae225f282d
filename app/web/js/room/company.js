// Who is at a table, as one player speaks of them.

/** @import { Room } from "../protocol.js" */
import { t } from "../language.js";

const LONGEST_IN_SENTENCE = 14;

export class Company {
  /** @param {Room} room @param {number | null} you */
  constructor(room, you) {
    this.room = room;
    this.you = you;
    /** The team at the bottom of the screen. */
    this.near = (you ?? 0) % 2;
  }

  /** A Duck that stands in for someone who left gives way to a person. @param {number} number */
  isFree(number) {
    const seat = this.room.seats[number];
    return !seat || Boolean(seat.stand_in);
  }

  get hasFreeSeat() {
    return this.room.seats.some((_, number) => this.isFree(number));
  }

  /** The seats that must be filled before a match can start. */
  get emptySeats() {
    return this.room.seats.flatMap((seat, number) => (seat ? [] : [number]));
  }

  /** @param {number} number */
  name(number) {
    const { seats } = this.room;
    const seat = seats[number];
    if (!seat?.bot) return seat?.name ?? t.lobby.free;
    const name = /^(the )?(duck|pato)\b/i.test(seat.name) ? t.duck : seat.name;
    const bots = seats.filter((other) => other?.bot);
    return bots.length > 1 ? `${name} ${bots.indexOf(seat) + 1}` : name;
  }

  /** A long name would push the point of a sentence off the screen. @param {number} seat */
  short(seat) {
    const letters = [...this.name(seat)];
    if (letters.length <= LONGEST_IN_SENTENCE) return letters.join("");
    return `${letters
      .slice(0, LONGEST_IN_SENTENCE - 1)
      .join("")
      .trimEnd()}…`;
  }

  /** For a sentence: null stands for the player, who is spoken to and not named. @param {number} seat */
  who(seat) {
    return seat === this.you ? null : this.short(seat);
  }

  /** @param {number} team */
  team(team) {
    const alone = this.room.players === 2;
    if (this.you === null) return alone ? this.short(team) : `${this.short(team)} & ${this.short(team + 2)}`;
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

  /** Play goes round to the right, as at a real table. @param {number} seat @param {number} bottom */
  place(seat, bottom = this.you ?? 0) {
    const { players } = this.room;
    return ["bottom", "right", "top", "left"][(((seat - bottom + players) % players) * 4) / players];
  }
}
