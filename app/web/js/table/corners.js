// The felt's two upper corners: what a player must keep in mind in this hand.

/** @import { Company } from "../room/company.js" */
/** @import { Scene } from "./scenes.js" */
import { card, chip, rankOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { openHandOf, resultOf } from "./scenes.js";
import { chainOf, specialHand } from "./words.js";

/** The manilhas, or in a game without them the player's envido. @param {Scene} scene */
export function strengths({ hand: { vira, manilhas, number }, state }) {
  if (vira) {
    return h(
      "div.corner.vira",
      { key: number },
      h("figure", null, h("figcaption.tag", null, "Vira"), card(vira, "french")),
      h("p.plaque", null, "Manilha", h("b", null, rankOf(manilhas[0]))),
    );
  }
  if (manilhas.length) {
    const chips = manilhas.map((code) => chip(code, "french", manilhas)).reverse();
    return h("div.corner.plaque", null, "Manilhas", h("span.chips", null, chips));
  }
  const own = state.envido_count;
  return typeof own === "number" && h("p.corner.plaque", { id: "envido-count" }, t.table.yourEnvido, h("b", null, own));
}

/** What sets this hand apart. @param {Company} company @param {Scene} scene */
export function remarks(company, scene) {
  const hand = openHandOf(scene);
  const won = hand ? hand.envido?.result : resultOf(scene)?.envido;
  const chain = hand ? chainOf(hand) : won && "Envido";
  const special = specialHand(scene);
  return h(
    "div.corner.remarks",
    null,
    special && h("p.special", null, special),
    chain &&
      h(
        "p.plaque",
        { id: "envido-chain" },
        chain,
        won &&
          h(
            "b",
            { "data-tone": company.tone(won.winner) },
            h("bdi", null, company.team(won.winner)),
            ` +${won.points}`,
          ),
      ),
    company.room.practice && h("p.plaque", null, t.terms.practice),
  );
}
