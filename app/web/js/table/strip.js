// The line under the score: the table's terms and who is looking on, or news of the clock.

/** @import { Room } from "../protocol.js" */
/** @import { Scene } from "./scenes.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { nameOf } from "../names.js";
import { audience } from "../room/guests.js";
import { houseRules } from "../room/terms.js";
import { nounsOf } from "./dialects.js";

/** A move made for someone is news until that seat moves again. @param {Scene} scene */
function madeFor({ company, hand: { events }, kind, state }) {
  if (kind === "match") return null;
  const lastMoves = events.filter((event) => event === events.findLast(({ seat }) => seat === event.seat));
  const own = lastMoves.find(({ seat, auto }) => auto && seat === company.you);
  if (own?.late) return t.notices.late(null);
  if (own && !state.room.seats[own.seat]?.away) return t.notices.playedForYou;
  const late = lastMoves.findLast((event) => event.late);
  if (!late) return null;
  return (company.players[late.seat]?.bot ? t.notices.lateForPartner : t.notices.late)(company.short(late.seat));
}

/** @param {Room} room */
function forfeiting({ absence, status, seats, forfeit_seconds: seconds }) {
  const absent = absence === "forfeit" && status === "playing" && seats.find((seat) => seat && !seat.connected);
  return absent && t.notices.forfeiting(nameOf(absent, 14), seconds);
}

/** @param {Scene} scene @param {Room} room The table as it is now. */
export function strip(scene, room) {
  const news = forfeiting(room) || madeFor(scene);
  const terms = [
    room.best_of > 1 && t.terms.bestOf(room.best_of),
    ...houseRules(room),
    room.practice && t.terms.practice,
    room.title,
  ];
  return h(
    "div.strip",
    null,
    h("p.news", { role: "status" }, news),
    !news && [
      h("b", null, nounsOf(room.variant).target(room.rules.target)),
      h("p.terms", null, terms.filter(Boolean).join(" · ")),
      audience(room),
    ],
  );
}
