// The table while a match is on: the score above, the felt, and the player's own corner below.

/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { notices } from "../room/notices.js";
import { redraw } from "../shell.js";
import { isMuted, toggleSound } from "../sound.js";
import { dock } from "./dock.js";
import { afterMatch } from "./ending.js";
import { felt } from "./felt.js";
import { log } from "./log.js";
import { openMenu } from "./menu.js";
import { scoreboard } from "./scoreboard.js";

/** @param {Visit} visit @param {Scene} scene */
export function board(visit, scene) {
  const { company } = visit;
  const mute = { onclick: () => [toggleSound(), redraw()], "aria-label": t.menu.sound, "aria-pressed": !isMuted() };
  return h(
    "main.board",
    {
      "data-scene": scene.kind,
      "data-game": company.room.variant,
      "data-status": visit.status,
      "data-watching": company.you === null,
    },
    h("h1.unseen", null, t.games[company.room.variant].name),
    h(
      "div.top",
      null,
      h("button.round", { onclick: () => openMenu(visit), "aria-label": t.menu.title }, icon("menu")),
      scoreboard(company, scene),
      h("button.round", mute, icon(isMuted() ? "muted" : "sound")),
    ),
    notices(visit),
    felt(visit, scene),
    h("div.dock", null, scene.kind === "match" ? afterMatch(visit) : dock(visit, scene)),
    h("section.sidebar", { "aria-label": t.log.title, tabindex: 0 }, h("h2", null, t.log.title), log(company, scene)),
  );
}
