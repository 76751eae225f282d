// The sheets that open from the table: its menu, the set phrases, and leaving.

/** @import { Phrase } from "../protocol.js" */
/** @import { Visit } from "../room/visit.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { languageSwitch } from "../frame.js";
import { openRules } from "../guide/rules.js";
import { t } from "../language.js";
import { terms } from "../room/lobby.js";
import { leaveTable } from "../room/seating.js";
import { share } from "../room/share.js";
import { attempt, closeSheet, openSheet, redraw } from "../shell.js";
import { LEARNERS_GAME, toggleHints, wantsHints } from "./hints.js";

/** @param {Visit} visit */
export function openTalk(visit) {
  const phrases = /** @type {Phrase[]} */ (Object.keys(t.phrases));
  /** @param {Phrase} phrase */
  const button = (phrase) =>
    h("button.plain", { onclick: () => [visit.connection?.say(phrase), closeSheet()] }, t.phrases[phrase]);
  openSheet(() => ({
    title: t.menu.talk,
    body: [h("div.phrases", null, phrases.map(button)), h("p.aside", null, t.menu.everyoneHears)],
  }));
}

/** @param {Visit} visit */
function leave(visit) {
  const go = () => attempt(() => leaveTable(visit));
  if (visit.company.you === null || visit.company.room.status !== "playing") return go();
  openSheet(() => ({
    title: t.menu.leave,
    body: [
      h("p", null, t.menu.leaveWarning),
      h(
        "div.buttons",
        null,
        h("button.plain", { onclick: closeSheet }, t.menu.stay),
        h("button.red", { onclick: go }, t.menu.leave),
      ),
    ],
  }));
}

/** @param {Visit} visit */
export function openMenu(visit) {
  openSheet(() => {
    const { room } = visit.company;
    const hints = { onclick: () => [toggleHints(), redraw()] };
    return {
      title: t.games[room.variant].name,
      body: [
        terms(room),
        h(
          "div.menu",
          null,
          h("button.plain", { onclick: () => openRules(room.variant) }, icon("book"), t.guide.rules),
          room.variant === LEARNERS_GAME &&
            h("button.plain", hints, icon("hint"), wantsHints() ? t.menu.hideHints : t.menu.showHints),
          languageSwitch(),
          h("button.plain", { onclick: () => leave(visit) }, icon("leave"), t.menu.leave),
        ),
        h("h3", null, t.share.toWatch),
        share(room.id),
      ],
    };
  });
}
