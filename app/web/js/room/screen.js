// The screen behind an invite link: the seats, the table, or why there is neither.

/** @import { Screen } from "../shell.js" */
import { duck } from "../art/figures.js";
import { message } from "../bar.js";
import { returnWhenOver } from "../club/way-back.js";
import { h } from "../dom.js";
import { openNewTable } from "../home/new-table.js";
import { t } from "../language.js";
import { forgetKeys } from "../memory.js";
import { go, redraw } from "../shell.js";
import { board } from "../table/board.js";
import { keepAwake, markTab } from "./attention.js";
import { lobby } from "./lobby.js";
import { Visit } from "./visit.js";

const homeButton = () => h("button.plain", { onclick: () => go("") }, t.home.back);

function expired() {
  const create = h("button.gold", { onclick: openNewTable }, t.home.create);
  return message(t.status.expired, t.status.expiredWhy, [create, homeButton()]);
}

/** @param {string | null} id @returns {Screen} */
export function expiredScreen(id) {
  if (id) forgetKeys(id);
  return { view: expired };
}

/** @returns {Screen} */
export const lostScreen = () => ({ view: () => message(t.status.noPage, t.status.noPageWhy, homeButton()) });

/** @param {Visit} visit */
function view(visit) {
  const { status, state, director } = visit;
  if (status === "gone") return expired();
  if (status === "elsewhere") {
    const back = () => [visit.connect(), redraw()];
    return message(t.status.elsewhere, t.status.elsewhereWhy, h("button.gold", { onclick: back }, t.status.playHere));
  }
  if (!state && !visit.glimpse && status === "down") {
    const retry = h("button.gold", { onclick: () => visit.connection?.check() }, t.status.retry);
    return message(t.status.connecting, t.errors.offline, [retry, homeButton()]);
  }
  if (!state && visit.glimpse) return lobby(visit);
  if (!state) return h("main.message.late", null, duck(), h("h1", null, t.status.connecting));
  return director.scene && !visit.inLobby ? board(visit, director.scene) : lobby(visit);
}

/** @param {string} id @param {boolean} cameToWatch @returns {Screen} */
export function roomScreen(id, cameToWatch) {
  const visit = new Visit(id, cameToWatch);
  const left = new AbortController();
  const { signal } = left;
  const onVisibility = () => {
    if (!document.hidden && visit.isAway) visit.connection?.hello();
    redraw();
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { repeat, ctrlKey, altKey, metaKey } = event;
    const forTable = !(repeat || ctrlKey || altKey || metaKey || document.querySelector("dialog[open]"));
    if (forTable) visit.onKey(event);
  };
  document.addEventListener("visibilitychange", onVisibility, { signal });
  addEventListener("keydown", onKey, { signal });
  visit.enter();
  returnWhenOver(visit, signal);
  // A hidden tab's timers are slowed, so its scenes may be far behind the question.
  const isTurn = () => visit.isLive && Boolean((document.hidden ? visit.state?.legal : visit.legal)?.length);
  return {
    view() {
      const room = visit.state?.room;
      markTab(document.hidden && isTurn());
      keepAwake(room?.status === "playing" && !room.paused && !["gone", "elsewhere"].includes(visit.status));
      return view(visit);
    },
    title: () => (isTurn() ? `● ${t.table.yourTurn} · Pato` : t.title),
    leave() {
      left.abort();
      markTab(false);
      keepAwake(false);
      visit.leave();
    },
  };
}
