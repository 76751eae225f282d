// What a player who cannot start the match is told. The protocol does not say who the host is, or whether they are
// still there, so the way on without them is always given.

/** @import { Company } from "./company.js" */
import { h } from "../dom.js";
import { openNewTable } from "../home/new-table.js";
import { t } from "../language.js";

/** @param {Company} company */
export function waiting({ room, you, emptySeats }) {
  // More players are of no help to a table whose first match only the host can start.
  const needsHost = room.status === "waiting" && room.start === "by_host";
  const [what, advice] = needsHost
    ? [t.lobby.waitHost, t.lobby.onlyHostStarts]
    : [t.lobby.waitPlayers(emptySeats.length), t.lobby.onlyHostFills];
  return h("p.waiting", { role: "status" }, you === null ? t.lobby.full : [what, h("small", null, advice)]);
}

export const newTableButton = () => h("button.plain.small", { onclick: openNewTable }, t.home.create);
