// The players round the table: whose turn it is, their clock, and what they are saying.

/** @import { Phrase, Seat, SeenSignal } from "../protocol.js" */
/** @import { Scene } from "./scenes.js" */
import { chip, deckOf } from "../art/card.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { nameTag } from "../names.js";
import { nounsOf } from "./dialects.js";
import { cardsLeft, isPlay, sideBet, waitingCall } from "./events.js";
import { openHandOf, resultOf } from "./scenes.js";
import { closeUp, faceIn, signalTags } from "./signals.js";
import { count, cry, isCall } from "./words.js";

/**
 * What only a live table has.
 * @typedef {{talk?: Map<number, {phrase: Phrase}>, secondsLeft?: number | null, signals?: Map<number, SeenSignal>}} Extras
 */

const HURRY_SECONDS = 8;

/** @param {Scene} scene @param {number} seat */
function saying(scene, seat) {
  const [{ variant }, hand] = [scene.state.room, openHandOf(scene)];
  const said = scene.kind === "bet" ? (sideBet(scene.hand)?.said ?? []) : [];
  if (said.length) {
    const index = said.findIndex((one) => one.seat === seat);
    return index >= 0 && h("p.bubble", { style: { "--order": index } }, count(variant, said, index));
  }
  const last = scene.hand.events.at(-1);
  const settled = scene.kind !== "bet" && (last?.bet || (last?.type === "flor" && sideBet(scene.hand)));
  const event = [!settled && last, hand && waitingCall(hand)].find((one) => one && one.seat === seat && !isPlay(one));
  if (!event) return null;
  const text = cry(variant, scene.hand, event);
  return h(isCall(event) ? "p.bubble.loud" : "p.bubble", { key: text, "data-long": text.length > 8 }, text);
}

/** The cards that a seat still holds, or those that it has shown. @param {Scene} scene @param {number} number */
function holding(scene, number) {
  const { hand, company, state } = scene;
  const lent = state.shown_cards?.find(({ seat }) => seat === number)?.cards.map(({ card }) => card);
  const known = resultOf(scene)?.flor_showdown?.shown.find(({ seat }) => seat === number)?.cards ?? lent;
  if (known && !(scene.kind === "live" && state.team_cards?.length)) {
    const chips = known.map((code) => {
      const played = Boolean(lent) && hand.events.some(({ card }) => card === code);
      return !played && chip(code, deckOf(state.room.variant), hand.manilhas);
    });
    return h("span.known", null, chips);
  }
  const left = number === company.you ? 0 : cardsLeft(hand, number);
  const backs = Array.from({ length: left }, () => h("i"));
  return left > 0 && h("span.backs", { role: "img", "aria-label": t.table.cardsLeft(left) }, backs);
}

/** Where they play in this hand, if that has a name. @param {Scene} scene @param {number} number */
function position({ hand: { leader }, state: { room } }, number) {
  const { first, last } = nounsOf(room.variant);
  const name = number === leader ? first : (number + 1) % room.players === leader && last;
  return name && h("span.tag.position", null, name);
}

/** @param {Scene} scene @param {Seat | null} seat A person's; null if they have left. */
function absence({ state: { room } }, seat) {
  if (!seat) return t.table.left;
  if (seat.away && room.status === "playing") return seat.covered && !room.paused ? t.table.covered : t.table.away;
  return seat.connected ? "" : t.table.offline;
}

/** @param {Scene} scene @param {number} number @param {Extras} extras */
function seatAt(scene, number, extras) {
  const { company, state, kind } = scene;
  const [{ room }, player, now] = [company, company.players[number], company.seatNow(number)];
  if (!player) return null;
  const seat = now === null ? null : room.seats[now];
  const waited = kind === "live" && state.waiting_for.includes(number) && !state.deferred?.includes(number);
  const seconds = waited && !player.bot ? (extras.secondsLeft ?? null) : null;
  const absent = player.bot ? "" : absence(scene, seat);
  const sangFlor =
    kind !== "match" && scene.hand.events.some((event) => event.type === "flor" && event.seat === number);
  const talk = now !== null && extras.talk?.get(now);
  const signal = kind !== "match" && extras.signals?.get(number);
  const marks = kind === "match" ? seat?.ready && h("span.tag.ready", null, t.table.ready) : holding(scene, number);
  return h(
    "li.seat",
    {
      key: number,
      "data-place": company.place(number),
      "data-tone": company.tone(number),
      "data-absent": Boolean(absent),
      "aria-current": waited,
    },
    h(
      "span.portrait",
      { style: { "--left": seconds === null ? 1 : seconds / (room.turn_seconds ?? seconds) } },
      faceIn(scene, number),
      signal && closeUp(scene, signal),
      now !== null &&
        now === room.host_seat &&
        h("span.hosts", { role: "img", "aria-label": t.table.host }, icon("host")),
      sangFlor && h("span.sang", { role: "img", "aria-label": "Flor" }, icon("flor")),
      seconds !== null && h("span.seconds", { role: "timer", "data-hurry": seconds <= HURRY_SECONDS }, seconds),
    ),
    h(
      "div.plate",
      null,
      h("span.name", null, nameTag(player, true)),
      h(
        "span.marks",
        null,
        marks,
        kind !== "match" && signalTags(scene, number),
        absent ? h("span.tag.absent", null, absent) : kind !== "match" && position(scene, number),
      ),
      talk
        ? h("p.bubble", { key: talk.phrase, "data-long": true }, t.phrases[talk.phrase])
        : kind !== "match" && saying(scene, number),
    ),
  );
}

/** @param {Scene} scene @param {Extras} extras */
export function seats(scene, extras) {
  const all = scene.company.players.map((_, number) => seatAt(scene, number, extras));
  return h("ul.seats", { "aria-label": t.table.players }, all);
}
