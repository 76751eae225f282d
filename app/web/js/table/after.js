// Below a match's result: the tally, who is ready, and the way to the next match.

/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { icon } from "../art/figures.js";
import { wayBack } from "../club/way-back.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { hasArchive, replayOf } from "../played.js";
import { standing } from "../room/guests.js";
import { isMidSeries, isSpent } from "../room/series.js";
import { go } from "../shell.js";
import { Company, listed } from "./company.js";

/** Whose wins are counted: a full table's teams, and until it is full again those who played. @param {Scene} scene */
function tallied({ company, state: { room, you } }) {
  if (room.seats.every((seat) => seat && !seat.stand_in)) return new Company(room, you);
  const sameSides = company.players.every((_, seat) => (company.seatNow(seat) ?? seat) % 2 === seat % 2);
  return sameSides ? company : null;
}

/** @param {Scene} scene */
function tally(scene) {
  const { room, you } = scene.state;
  const inSeries = isMidSeries(room);
  const [company, wins] = inSeries ? [new Company(room, you), room.series.wins] : [tallied(scene), room.tally];
  const teams = [company?.near ?? 0, 1 - (company?.near ?? 0)].map(
    (team) =>
      company &&
      h("span", { "data-tone": company.tone(team) }, h("b", null, wins[team]), h("bdi", null, company.team(team))),
  );
  const caption = inSeries ? t.terms.bestOf(room.best_of) : t.ending.tally;
  return [h("p.aside", { id: "prompt", tabindex: -1 }, company && caption), h("p.tally", null, teams)];
}

/** What the next match is waiting for. @param {Scene} scene */
function awaited(scene) {
  const { room, you } = scene.state;
  const company = new Company(room, you);
  const others = room.seats.flatMap((seat, number) => (seat?.connected && !seat.bot && number !== you ? number : []));
  const names = (/** @type {boolean} */ ready) =>
    others.filter((number) => room.seats[number]?.ready === ready).map((number) => company.short(number));
  const empty = room.seats.filter((seat) => !seat).length;
  if (empty) return t.ending.seatsEmpty(empty);
  if (isMidSeries(room)) return t.ending.nextSoon;
  if (you !== null && room.seats[you]?.ready && names(false).length) return t.ending.waitingFor(listed(names(false)));
  return names(true).length ? t.ending.areReady(listed(names(true)), names(true).length) : "";
}

/** Where someone with no seat stands, and how they ask for one. @param {Visit} visit */
export function watching(visit) {
  const clear = visit.places.offer("standing", String(Boolean(visit.queued))) && visit.isInView;
  return h("div.watching", { "data-early": !clear }, visit.you === null && standing(visit));
}

/** @param {Visit} visit @param {boolean} ready */
function readyButton(visit, ready) {
  const usable = visit.places.offer("ready", String(ready)) && visit.isLive;
  const onclick = () => usable && [visit.ready(!ready), visit.director.skip()];
  const props = { id: "rematch", onclick, "aria-pressed": ready, "aria-disabled": !usable };
  if (ready)
    return h("button.quiet.large", props, icon("check"), t.ending.youAreReady, h("small", null, t.actions.cancel));
  return h("button.gold.large", props, isMidSeries(visit.room) ? t.ending.nextMatch : t.ending.rematch);
}

/** @param {Visit} visit @param {Scene} scene @param {boolean} clear Whether the hand's buttons are long gone. */
export function afterMatch(visit, scene, clear) {
  const { room, you } = scene.state;
  const begun = !visit.director.isCurrent;
  const ready = you !== null && Boolean(room.seats[you]?.ready);
  const hasRoom = room.seats.some((seat) => !seat || seat.stand_in);
  const isOver = isSpent(room);
  const early = { "data-early": !clear || begun };
  const anyway = { id: "start-anyway", onclick: () => visit.startNow(), ...early };
  const ducks = room.seats.includes(null) && h("small", null, t.ending.withDucks);
  const seats = you === null ? t.ending.seeSeats : hasRoom ? t.ending.invite : t.ending.seats;
  // In another tab, so that the player keeps their place for the next match.
  const replay = () => open(replayOf(String(room.match_id)), "_blank", "noopener");
  return h(
    "div.after",
    null,
    tally(scene),
    h(
      "div.awaited",
      null,
      h("p", { role: "status" }, begun ? t.ending.begun : isOver ? t.ending.noRematch : awaited(scene)),
      (ready || you === null) &&
        !(begun || isOver) &&
        visit.canStart &&
        h("button.plain.small", anyway, t.ending.startAnyway, ducks),
    ),
    h(
      "div.buttons",
      early,
      you === null ? watching(visit) : isOver ? wayBack(visit.keys.club) : readyButton(visit, ready),
    ),
    h(
      "div.buttons",
      early,
      !room.locked && h("button.plain.small", { onclick: () => visit.openSeats() }, seats),
      hasArchive && h("button.plain.small", { id: "replay", onclick: replay }, t.matches.replay),
      h("button.plain.small", { onclick: () => go("") }, t.home.back),
    ),
  );
}
