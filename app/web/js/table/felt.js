// The table top: the cards in play, the vira, and whatever is being shouted.

/** @import { Company } from "../room/company.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { card, chip, deckOf, rankOf } from "../art/card.js";
import { drawing, icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { ending } from "./ending.js";
import { openLog } from "./log.js";
import { openTalk } from "./menu.js";
import { chainOf, specialHand } from "./prompt.js";
import { openHandOf, resultOf } from "./scenes.js";
import { seats } from "./seats.js";
import { cry, isCall } from "./words.js";

/** @param {Company} company @param {Scene} scene */
function plays(company, { plays: onTable, taker, hand, kind, state }) {
  const deck = deckOf(company.room.variant);
  const over = kind !== "live" && onTable.length === company.room.players;
  const cards = onTable.map(({ seat, card: code }) =>
    h(
      "li.play",
      {
        key: `${hand.number} ${seat} ${code}`,
        "data-place": company.place(seat),
        "data-tone": company.tone(seat),
        "data-best": seat === taker && code !== null,
        "data-beaten": over && taker !== null && seat !== taker,
      },
      h("span.unseen", null, `${company.name(seat)}: `),
      card(code, deck, hand.manilhas),
      seat === taker && code && h("span.best", { role: "img", "aria-label": t.table.best }, icon("star")),
    ),
  );
  return h("ul.plays", { "aria-label": t.table.onTable, "data-players": state.room.players }, cards);
}

/** The corner that says which cards matter in this hand. @param {Scene} scene */
function trumps({ hand: { vira, manilhas, number }, state }) {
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
function remarks(company, scene) {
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

/** @param {Company} company @param {Scene} scene */
function partnerCards(company, { state: { partner_cards: cards, you }, kind, hand }) {
  if (!cards || you === null || kind !== "live") return null;
  const faces = cards.map((held) => card(held.card, "french", hand.manilhas));
  const caption = h("figcaption", null, t.table.cardsOf(company.short((you + 2) % 4)));
  return h("figure.shown", { id: "partner-cards" }, h("div", null, faces), caption);
}

/** @param {Company} company @param {Scene} scene */
function shout(company, { news, hand }) {
  const last = news.at(-1);
  if (!last || !isCall(last)) return null;
  const text = cry(company.room.variant, last);
  const props = { key: hand.events.length, "aria-hidden": true, "data-tone": company.tone(last.seat) };
  return h("div.shout", { ...props, "data-long": text.length > 8 }, h("span", null, text));
}

/** @param {Visit} visit @param {Scene} scene */
export function felt(visit, scene) {
  const { company } = visit;
  const log = { onclick: () => openLog(visit), "aria-label": t.log.title };
  const talk = { onclick: () => openTalk(visit), "aria-label": t.menu.talk };
  const playing = () => [
    trumps(scene),
    remarks(company, scene),
    plays(company, scene),
    partnerCards(company, scene),
    shout(company, scene),
  ];
  return h(
    "div.felt",
    null,
    h("div.cloth", null, h("svg", { viewBox: "28 54 46 36", "aria-hidden": true }, drawing("silhouette"))),
    scene.kind === "match" ? ending(company, scene) : playing(),
    seats(visit, scene),
    h("button.round.to-log", log, icon("log")),
    company.you !== null && h("button.round.to-talk", talk, icon("talk")),
  );
}
