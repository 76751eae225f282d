// A table between matches: who sits where, the link, and the start.

/** @import { Visit } from "./visit.js" */
import { withBar } from "../bar.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { attempt } from "../shell.js";
import { chairs } from "./chairs.js";
import { nameField } from "./name.js";
import { notices } from "./notices.js";
import { canStart, leaveTable, sit, start } from "./seating.js";
import { share } from "./share.js";
import { terms } from "./terms.js";
import { newTableButton, waiting } from "./waiting.js";

/** @param {Visit} visit */
function invitation(visit) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => sit(visit));
  };
  return h(
    "section.panel",
    { key: "join" },
    h("h2", null, t.lobby.invited),
    h("form.inline", { onsubmit }, nameField(), h("button.gold", null, t.lobby.sit)),
    h("p.aside", null, t.lobby.orPick),
  );
}

/** @param {Visit} visit */
function nextStep(visit) {
  const { room, you, emptySeats, hasFreeSeat } = visit.company;
  const empty = emptySeats.length;
  const rematch = room.status === "finished";
  if (canStart(visit)) {
    const begin = { id: "start", onclick: () => attempt(() => start(visit)) };
    const label = rematch ? t.ending.rematch : t.lobby.start;
    return h("button.gold.large", begin, label, empty > 0 && h("small", null, t.lobby.ducksFill(empty)));
  }
  if (you === null && hasFreeSeat) return null;
  return waiting(visit.company);
}

/** @param {Visit} visit */
export function lobby(visit) {
  const { room, you, hasFreeSeat } = visit.company;
  const leave = { onclick: () => attempt(() => leaveTable(visit)) };
  const ways = [!canStart(visit) && newTableButton(), h("button.link", leave, t.menu.leave)];
  const main = h(
    "main.lobby",
    null,
    notices(visit),
    h("div.heading", null, h("h1", null, t.games[room.variant].name), terms(room)),
    you === null && hasFreeSeat
      ? invitation(visit)
      : h("section.panel", null, h("h2", null, t.share.title), share(room.id)),
    chairs(visit),
    h("div.next", null, nextStep(visit), you !== null && h("div.buttons", null, ways)),
  );
  return withBar(main, room.variant);
}
