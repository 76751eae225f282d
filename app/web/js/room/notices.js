// The strip that says when the table is not running as usual, and what can be done about it.

/** @import { Visit } from "./visit.js" */
import { freeSeat } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { attempt } from "../shell.js";

/** @param {Visit} visit */
export function isAway({ state }) {
  return state?.room.status === "playing" && state.you !== null && Boolean(state.room.seats[state.you]?.away);
}

/** @param {string} text @param {string} [label] @param {() => void} [onclick] */
function strip(text, label, onclick) {
  return h("div.notice", { key: text }, h("p", null, text), label && h("button.small.plain", { onclick }, label));
}

/** @param {Visit} visit */
function notice(visit) {
  const { state, status, connection, company, keys } = visit;
  if (status === "down") return strip(t.status.down, t.status.retry, () => connection?.check());
  if (status !== "open" || state?.room.status !== "playing") return null;
  if (isAway(visit)) return strip(t.notices.away, t.notices.back, () => connection?.hello());
  // With no clock, nothing but the host moves a table on from a player who has gone.
  const absent = state.waiting_for.every((seat) => state.room.seats[seat]?.away);
  if (absent && state.room.turn_seconds === null) {
    const [seat] = state.waiting_for;
    const replace = () => attempt(() => freeSeat(visit.id, seat, keys.host));
    return strip(t.notices.absent(company.name(seat)), keys.host && t.notices.replace, replace);
  }
  return state.room.paused && strip(t.notices.paused);
}

/** @param {Visit} visit */
export const notices = (visit) => h("div.notices", { role: "status" }, notice(visit));
