// The set phrases that a player can say to the table.

/** @import { Phrase } from "../protocol.js" */
/** @import { Visit } from "../room/visit.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { closeSheet, openSheet } from "../shell.js";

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
