// The table top: the cards in play, the vira, and whatever is being shouted.

/** @import { Company } from "../room/company.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { card, deckOf } from "../art/card.js";
import { drawing, icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { remarks, strengths } from "./corners.js";
import { ending } from "./ending.js";
import { openLog } from "./log.js";
import { seats } from "./seats.js";
import { openTalk } from "./talk.js";
import { cry, isCall } from "./words.js";

/** @param {Company} company @param {Scene} scene */
function plays(company, { plays: onTable, taker, hand, kind }) {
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
  return h("ul.plays", { "aria-label": t.table.onTable }, cards);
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
    strengths(scene),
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
