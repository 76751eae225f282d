// The table's menu, and the question that it asks before a player leaves.

/** @import { Visit } from "../room/visit.js" */
import { icon } from "../art/figures.js";
import { languageSwitch } from "../bar.js";
import { h } from "../dom.js";
import { openRules } from "../guide/rules.js";
import { t } from "../language.js";
import { leaveTable } from "../room/seating.js";
import { share } from "../room/share.js";
import { terms } from "../room/terms.js";
import { attempt, closeSheet, openSheet, redraw } from "../shell.js";
import { LEARNERS_GAME, toggleHints, wantsHints } from "./hints.js";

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
