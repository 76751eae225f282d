// Round the felt's edge: what a player must keep in mind in this hand.

/** @import { Scene } from "./scenes.js" */
import { card, chip, deckOf, rankOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { dialectOf } from "./dialects.js";
import { sideBet } from "./events.js";
import { openHandOf } from "./scenes.js";
import { chainOf, specialHand } from "./words.js";

/** The manilhas or the piezas, and the card that picked them. @param {Scene} scene */
export function strengths({ hand: { vira, manilhas, number }, state }) {
  const { variant } = state.room;
  const deck = deckOf(variant);
  if (vira) {
    const ranks = [...new Set(manilhas.map(rankOf))].reverse().join(" ");
    return h(
      "div.corner.vira",
      { key: number },
      h("figure", null, h("figcaption.tag", null, dialectOf(variant).vira), card(vira, deck)),
      h(
        "p.plaque",
        null,
        deck === "spanish" ? ["Piezas", h("b.piezas", null, ranks)] : ["Manilha", h("b", null, ranks)],
      ),
    );
  }
  const chips = manilhas.map((code) => chip(code, deck, manilhas)).reverse();
  return chips.length > 0 && h("div.corner.plaque", null, "Manilhas", h("span.chips", null, chips));
}

/** The player's flor, or their envido while it counts. @param {Scene} scene */
export function ownCount({ state: { flor_count: flor, envido_count: envido }, hand }) {
  const [label, count] = flor ? [t.table.yourFlor, flor] : [t.table.yourEnvido, hand.flor ? null : envido];
  return typeof count === "number" && h("p.plaque.count", { id: "envido-count" }, label, h("b", null, count));
}

/** What sets this hand apart: its kind, or its envido or flor. @param {Scene} scene */
export function remarks(scene) {
  const { company } = scene;
  const { variant } = company.room;
  const [hand, bet, special] = [openHandOf(scene), sideBet(scene.hand), specialHand(scene)];
  const title = bet ? dialectOf(variant).bets[bet.name] : hand && chainOf(variant, hand);
  const winner = bet && [h("bdi", null, company.team(bet.winner)), h("span", null, `\u00a0+${bet.points}`)];
  return h(
    "div.corner.remarks",
    null,
    special && h("p.special", null, special),
    title &&
      h("p.plaque", { id: "envido-chain" }, title, bet && h("b", { "data-tone": company.tone(bet.winner) }, winner)),
  );
}
