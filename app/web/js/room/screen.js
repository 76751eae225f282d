// The screen behind an invite link: the seats, the table, or why there is neither.

/** @import { View } from "../dom.js" */
/** @import { Screen } from "../shell.js" */
import { duck } from "../art/figures.js";
import { withBar } from "../bar.js";
import { h } from "../dom.js";
import { openNewTable } from "../home/new-table.js";
import { t } from "../language.js";
import { forgetKeys } from "../memory.js";
import { go, redraw } from "../shell.js";
import { board } from "../table/board.js";
import { lobby } from "./lobby.js";
import { isAway } from "./notices.js";
import { Visit } from "./visit.js";

/** @param {string} title @param {string} text @param {View} buttons */
function message(title, text, buttons) {
  const body = [duck(["duck-sly"]), h("h1", null, title), h("p", null, text), h("div.buttons", null, buttons)];
  return withBar(h("main.message", null, body));
}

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

/** @param {Visit} visit */
function view(visit) {
  const { status, state, director } = visit;
  if (status === "gone") return expired();
  if (status === "elsewhere") {
    const back = () => [visit.connect(), redraw()];
    return message(t.status.elsewhere, t.status.elsewhereWhy, h("button.gold", { onclick: back }, t.status.playHere));
  }
  if (!state && status === "down") {
    const retry = h("button.gold", { onclick: () => visit.connection?.check() }, t.status.retry);
    return message(t.status.connecting, t.errors.offline, [retry, homeButton()]);
  }
  if (!state) return h("main.message.late", null, duck(), h("h1", null, t.status.connecting));
  return director.scene && !visit.inLobby ? board(visit, director.scene) : lobby(visit);
}

/** @param {string} id @returns {Screen} */
export function roomScreen(id) {
  const visit = new Visit(id);
  const left = new AbortController();
  const { signal } = left;
  const onReturn = () => !document.hidden && isAway(visit) && visit.connection?.hello();
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { repeat, ctrlKey, altKey, metaKey } = event;
    const forTable = !(repeat || ctrlKey || altKey || metaKey || document.querySelector("dialog[open]"));
    if (forTable) visit.onKey(event);
  };
  document.addEventListener("visibilitychange", onReturn, { signal });
  addEventListener("keydown", onKey, { signal });
  visit.connect();
  return {
    view: () => view(visit),
    title: () => (visit.legal.length && visit.status === "open" ? `● ${t.table.yourTurn} · Pato` : t.title),
    leave() {
      left.abort();
      visit.leave();
    },
  };
}
