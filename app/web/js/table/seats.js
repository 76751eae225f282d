// The players round the table: whose turn it is, their clock, and what they are saying.

/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { face } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { cardsLeft, isPlay, openHandOf, resultOf, waitingCall } from "./scenes.js";
import { count, cry, isCall } from "./words.js";

const HURRY_SECONDS = 8;

/** @param {Visit} visit @param {Scene} scene @param {number} seat */
function bubble(visit, scene, seat) {
  const [hand, result] = [openHandOf(scene), resultOf(scene)];
  const talk = visit.talk.get(seat);
  if (talk) return h("p.bubble", { key: talk.phrase }, t.phrases[talk.phrase]);
  if (scene.kind === "match") return null;
  const said = (scene.kind === "envido" ? hand?.envido : result?.ending === "envido" ? result.showdown : null)?.said;
  if (said?.length) {
    const index = said.findIndex((saying) => saying.seat === seat);
    return index >= 0 && h("p.bubble", { style: { "--order": index } }, count(said[index], index));
  }
  const last = scene.hand.events.at(-1);
  const settled = last?.bet && scene.kind === "live";
  const event = [!settled && last, hand && waitingCall(hand)].find((one) => one && one.seat === seat && !isPlay(one));
  if (!event) return null;
  const text = cry(scene.state.room.variant, event);
  return h(isCall(event) ? "p.bubble.loud" : "p.bubble", { key: text }, text);
}

/** @param {Visit} visit @param {Scene} scene @param {number} number */
function seatAt(visit, scene, number) {
  const { company, secondsLeft } = visit;
  const seat = company.room.seats[number];
  if (!seat) return null;
  const waited = scene.kind === "live" && scene.state.waiting_for.includes(number);
  const seconds = waited && !seat.bot ? secondsLeft : null;
  const absent = !seat.bot && (seat.away || !seat.connected);
  const playing = scene.kind !== "match";
  const left = playing && number !== company.you ? cardsLeft(scene.hand, number) : 0;
  const backs = Array.from({ length: left }, () => h("i"));
  return h(
    "li.seat",
    {
      key: number,
      "data-place": company.place(number),
      "data-tone": company.tone(number),
      "data-absent": absent,
      "aria-current": waited,
    },
    h(
      "span.portrait",
      { style: { "--left": seconds === null ? 1 : seconds / (company.room.turn_seconds ?? seconds) } },
      face(seat, number),
      seconds !== null && h("span.seconds", { role: "timer", "data-hurry": seconds <= HURRY_SECONDS }, seconds),
    ),
    h(
      "span.plate",
      null,
      h("bdi.name", null, company.name(number)),
      h(
        "span.marks",
        null,
        left > 0 && h("span.backs", { role: "img", "aria-label": t.table.cardsLeft(left) }, backs),
        playing && scene.hand.leader === number && h("span.tag", null, t.table.leader),
        absent && h("span.tag.absent", null, seat.away ? t.table.away : t.table.offline),
      ),
    ),
    bubble(visit, scene, number),
  );
}

/** @param {Visit} visit @param {Scene} scene */
export function seats(visit, scene) {
  const all = visit.company.room.seats.map((_, number) => seatAt(visit, scene, number));
  return h("ul.seats", { "aria-label": t.lobby.seats }, all);
}
