// The table top: the cards in play, the vira, whatever is being shouted, and at the end who won.

/** @import { View } from "../dom.js" */
/** @import { Scene } from "./scenes.js" */
/** @import { Extras } from "./seats.js" */
import { card, deckOf } from "../art/card.js";
import { drawing, duck, icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { ownCount, remarks, strengths } from "./corners.js";
import { seats } from "./seats.js";
import { cry, isCall, matchResult } from "./words.js";

/** @param {Scene} scene */
function plays({ company, plays: onTable, taker, hand, kind }) {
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

/** @param {Scene} scene */
function partnerCards({ company, state: { team_cards: partners }, kind, hand }) {
  if (!partners?.length || kind !== "live") return null;
  const figures = partners.map(({ seat, cards }) => {
    const faces = cards.map((held) => card(held.card, "french", hand.manilhas));
    return h("figure", null, h("div", null, faces), h("figcaption", null, t.table.cardsOf(company.short(seat))));
  });
  return h("div.shown", { id: "partner-cards" }, figures);
}

/** @param {Scene} scene */
function shout({ company, news, hand }) {
  const last = news.at(-1);
  if (!last || !isCall(last)) return null;
  const text = cry(company.room.variant, hand, last);
  const props = { key: hand.events.length, "aria-hidden": true, "data-tone": company.tone(last.seat) };
  return h("div.shout", { ...props, "data-long": text.length > 8 }, h("span", null, text));
}

/** @param {Scene} scene */
function ending(scene) {
  const { company, state } = scene;
  const [winner, { title, detail }] = [state.match?.winner ?? null, matchResult(scene)];
  const won = winner !== null && company.isMine(winner) !== false;
  const cheers = won && state.room.ending === "played";
  const confetti = Array.from({ length: cheers ? 24 : 0 }, (_, index) => h("i", { style: { "--index": index } }));
  return [
    h("div.confetti", null, confetti),
    h(
      "div.ending",
      { "data-tone": company.tone(winner), "data-long": title.length > 20 || Boolean(detail) },
      duck(won ? ["duck-wink", "hat-crown"] : ["duck-sly"]),
      h("h2", null, title),
      detail && h("p", null, detail),
    ),
  ];
}

/** @param {Scene} scene @param {Extras} [extras] @param {View} [buttons] For its lower corners. */
export function felt(scene, extras = {}, buttons = null) {
  const playing = () => [strengths, remarks, ownCount, plays, partnerCards, shout].map((part) => part(scene));
  return h(
    "div.felt",
    { "data-seats": scene.company.room.players },
    h("div.cloth", null, h("svg", { viewBox: "28 54 46 36", "aria-hidden": true }, drawing("silhouette"))),
    scene.kind === "match" ? ending(scene) : playing(),
    seats(scene, extras),
    buttons,
  );
}
