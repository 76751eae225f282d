// The table while a match is on: the score above, the felt, and the player's own corner below.
// This joins the live connection to the parts that only draw a scene: the scoreboard, the felt and the log.

/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { deckOf } from "../art/card.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { dock } from "./dock.js";
import { felt } from "./felt.js";
import { log } from "./log.js";
import { openMenu } from "./menu.js";
import { topRow } from "./scoreboard.js";
import { openLog, openTalk } from "./sheets.js";
import { strip } from "./strip.js";

/** @param {Visit} visit @param {Scene} scene */
export function board(visit, scene) {
  const { room, you } = visit.company;
  const buttons = [
    h("button.round.to-log", { onclick: () => openLog(visit), "aria-label": t.log.title }, icon("log")),
    you !== null &&
      h("button.round.to-talk", { onclick: () => openTalk(visit), "aria-label": t.menu.talk }, icon("talk")),
  ];
  const hands = visit.logbook.upTo(scene.state.last_hand);
  return h(
    "main.board",
    {
      "data-scene": scene.kind,
      "data-deck": deckOf(room.variant),
      "data-status": visit.status,
      "data-cut-off": !visit.isLive,
      "data-watching": you === null,
    },
    h("h1.unseen", null, t.games[room.variant].name),
    topRow(scene, () => openMenu(visit)),
    strip(scene, room),
    felt(scene, { talk: visit.talk, secondsLeft: visit.secondsLeft, signals: visit.glances.fresh }, buttons),
    dock(visit, scene),
    h("section.sidebar", { "aria-label": t.log.title, tabindex: 0 }, h("h2", null, t.log.title), log(scene, hands)),
  );
}
