// A table's terms, as a row of tags.

/** @import { Room } from "../protocol.js" */
import { variants } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";

/**
 * Those that differ from the game's usual ones, and flor and signals, which everyone asks about.
 * @param {Pick<Room, "variant" | "rules"> & Partial<Pick<Room, "signals" | "players">>} room
 */
export function houseRules({ variant, rules, signals = "off", players }) {
  const usual = /** @type {Record<string, unknown>} */ (variants.get(variant)?.defaults ?? rules);
  const tags = Object.entries(rules).flatMap(([name, value]) => {
    const isWorthSaying = name === "flor" || String(value) !== String(usual[name]);
    return (isWorthSaying && t.form.rules[name]?.values[String(value)]?.tag) || [];
  });
  return signals === "off" || players === 2 ? tags : [...tags, t.signals.modes[signals].tag];
}

/** @param {Room} room */
export function terms(room) {
  const facts = [
    t.terms.players[room.players],
    t.terms.target(room.rules.target),
    room.best_of > 1 && t.terms.bestOf(room.best_of),
    t.terms.clock(room.turn_seconds),
    room.public && t.terms.public,
    room.practice && t.terms.practice,
    room.absence === "forfeit" && t.terms.forfeit(room.forfeit_seconds),
    ...houseRules(room),
  ];
  return h(
    "ul.tags",
    null,
    facts.map((fact) => fact && h("li", null, fact)),
  );
}
