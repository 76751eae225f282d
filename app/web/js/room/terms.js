// A table's terms, as a row of tags.

/** @import { Room } from "../protocol.js" */
import { variants } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";

/** A house rule is named only if it differs from the game's usual one. @param {Room} room */
export function terms(room) {
  const { rules } = room;
  const usual = variants.get(room.variant)?.defaults ?? rules;
  const facts = [
    t.terms.players[room.players],
    t.terms.target(rules.target),
    t.terms.clock(room.turn_seconds),
    room.public && t.terms.public,
    room.practice && t.terms.practice,
    rules.tie_lead !== usual.tie_lead && t.terms.tier,
    rules.iron_hand !== usual.iron_hand && t.terms.openIron,
    rules.concede !== usual.concede && (rules.concede ? t.terms.concede : t.terms.noConcede),
  ];
  return h(
    "ul.tags",
    null,
    facts.map((fact) => fact && h("li", null, fact)),
  );
}
