// What opens over the table: the log, what a player missed, and the set phrases.

/** @import { Phrase } from "../protocol.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Entry } from "./logbook.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { closeSheet, openSheet, redraw } from "../shell.js";
import { finishedHand, log } from "./log.js";

/** A sheet hides the table, but does not stop its clock. @param {Visit} visit */
export function backToTable({ legal, secondsLeft }) {
  const turn = legal.length > 0 && h("small", null, t.table.yourTurn, secondsLeft !== null && ` · ${secondsLeft} s`);
  return h("button.gold.way-back", { onclick: closeSheet }, t.log.back, turn);
}

/** @param {Visit} visit */
export function openLog(visit) {
  if (visit.state) visit.logbook.fill(visit.state).then(redraw);
  openSheet(() => {
    const { scene } = visit.director;
    return {
      title: t.log.title,
      body: scene && [log(scene, visit.logbook.upTo(scene.state.last_hand)), backToTable(visit)],
    };
  });
}

/** @param {Visit} visit @param {Entry[]} missed */
export function openMissed(visit, missed) {
  openSheet(() => {
    const hands = missed.map((entry) => finishedHand(visit.company, entry, missed.length === 1));
    const body = [h("p", null, t.log.missed(missed.length)), h("div.log", null, hands), backToTable(visit)];
    return { title: t.log.whileAway, body };
  });
}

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
