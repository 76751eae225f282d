// When the table is not running as usual, this takes the prompt's place, and offers the way on.

/** @import { State } from "../protocol.js" */
/** @import { Visit } from "../room/visit.js" */
import { h } from "../dom.js";
import { t } from "../language.js";

/** @typedef {{text: string, label?: string, act?: () => void}} Notice */

/** What became of the player's seat while they were away. @param {State} state */
function whileAway({ room, you }) {
  if (room.paused) return t.notices.pausedForYou;
  return room.turn_seconds !== null || room.seats[Number(you)]?.covered ? t.notices.away : t.notices.awaited;
}

/** The seat to cover, if nobody who is there can move the table on. @param {State} state */
function holdingUp({ room, waiting_for: waited, legal }) {
  const seats = waited.map((number) => room.seats[number]);
  const stuck = !legal.length && seats.every((seat) => seat?.coverable || seat?.covered || seat?.bot);
  return stuck ? waited.find((number) => room.seats[number]?.coverable) : undefined;
}

/** @param {Visit} visit @returns {Notice | null} */
function noticeFor(visit) {
  const { state, connection, company } = visit;
  if (visit.status === "down") return { text: t.status.down, label: t.status.retry, act: () => connection?.check() };
  if (!visit.isLive || !state?.hand) return null;
  if (visit.isAway) return { text: whileAway(state), label: t.notices.back, act: () => connection?.hello() };
  if (!visit.director.isCurrent) return null;
  if (state.room.paused) return { text: t.notices.paused };
  const seat = holdingUp(state);
  if (seat === undefined) return null;
  const text = (state.room.seats[seat]?.away ? t.notices.absent : t.notices.stalled)(company.short(seat));
  const mayAsk = state.you !== null || visit.isHost || typeof visit.queued?.seat === "number";
  return mayAsk ? { text, label: t.notices.cover, act: () => visit.cover(seat) } : { text };
}

/** @param {Visit} visit */
export function notice(visit) {
  const { text, label, act } = noticeFor(visit) ?? {};
  const clear = visit.places.offer("notice", label ? `${text} ${label}` : "") && visit.isInView;
  const button = label && h("button.small.plain", { onclick: act, "data-early": !clear }, label);
  return h("div.alerts", { role: "status" }, text && h("div.notice", { key: text }, h("p", null, text), button));
}
