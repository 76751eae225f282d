// Playing cards, French and Spanish, in a 100 by 145 box. The court cards are ducks.

import { h } from "../dom.js";
import { t } from "../language.js";
import { drawing } from "./figures.js";

/** @typedef {"french" | "spanish"} Deck */

/** The manilhas and the piezas, weakest first. A 12 that stands in for a pieza takes its name. */
const TRUMPS = {
  french: ["pica-fumo", "espadão", "copas", "zap"],
  spanish: ["perica", "perico", "pieza 5", "pieza 4", "pieza 2"],
};
/** @type {Record<string, Record<string, string>>} */
const NICKNAMES = { gaucho: { "1e": "espadão", "1b": "bastião" } };
const SPANISH_DECK = ["argentino", "gaucho", "uruguayo"];

/** The size of a number card's pips, then each one's centre as x, y. @type {Record<string, number[]>} */
const PIPS = {
  1: [62, 52, 84],
  2: [38, 54, 57, 54, 108],
  3: [31, 66, 46, 51, 80, 36, 114],
  4: [31, 32, 66, 68, 66, 32, 110, 68, 110],
  5: [27, 29, 62, 71, 62, 50, 88, 29, 114, 71, 114],
  6: [26, 32, 59, 68, 59, 32, 89, 68, 89, 32, 119, 68, 119],
  7: [24, 26, 61, 74, 61, 50, 75, 26, 90, 74, 90, 26, 119, 74, 119],
};
/** @type {Record<string, string[]>} */
const COURTS = {
  Q: ["duck-wink", "hat-flower"],
  J: ["duck-sly", "hat-cap"],
  K: ["duck-sly", "hat-crown"],
  10: ["duck-wink", "hat-beret"],
  11: ["duck-sly", "hat-straw"],
  12: ["duck-sly", "hat-crown"],
};
/** A Spanish card tells its suit by the breaks in its frame. @type {Record<string, string>} */
const FRAMES = { o: "M6 0H94", c: "M6 0H45m10 0H94", e: "M6 0H33m8 0H59m8 0H94", b: "M6 0H26m7 0H46m8 0H67m7 0H94" };

/** @param {string} variant @returns {Deck} */
export const deckOf = (variant) => (SPANISH_DECK.includes(variant) ? "spanish" : "french");
/** @param {string} code */
export const rankOf = (code) => code.slice(0, -1);

/** @param {string | null} code @param {Deck} deck @param {string[]} manilhas @param {string} [variant] */
export function cardName(code, deck, manilhas = [], variant = "") {
  if (!code) return t.cards.hidden;
  const name = t.cards.name(t.cards.ranks[rankOf(code)] ?? rankOf(code), t.cards[deck][code.slice(-1)]);
  const nickname = TRUMPS[deck][manilhas.indexOf(code)] ?? NICKNAMES[variant]?.[code];
  return nickname ? `${name}, ${nickname}` : name;
}

/** @param {string} suit @param {number} size @param {number} x @param {number} y @param {number} turn */
function pip(suit, size, x, y, turn = 0) {
  return drawing(suit, `translate(${x} ${y}) rotate(${turn}) scale(${size / 100}) translate(-50 -50)`);
}

/** @param {string} code @param {Deck} deck @param {boolean} ribbon Whether the pips must make room for one. */
function front(code, deck, ribbon) {
  const [rank, letter] = [rankOf(code), code.slice(-1)];
  const suit = `${deck}-${letter}`;
  const spanish = deck === "spanish";
  // Swords and clubs are long and thin: slanted, they can be drawn larger.
  const [turn, grow] = spanish && "eb".includes(letter) ? [28, 1.25] : [0, spanish ? 1.05 : 1];
  const [size, ...centres] = PIPS[rank === "A" ? 1 : rank] ?? [0];
  const court = COURTS[rank];
  const squeeze = ribbon ? 0.85 : 1;
  // Beside a number the suit is small, so that it is not counted as a pip.
  /** @type {[size: number, x: number, y: number]} */
  const corner = court ? [28 * grow, spanish ? 72 : 53, 26] : [16, rank === "A" ? 44 : 40, 20];
  return [
    spanish &&
      h(
        "g.frame",
        null,
        h("path", { d: "M6 6V139M94 6V139" }),
        [6, 139].map((y) => h("path", { d: FRAMES[letter], transform: `translate(0 ${y})` })),
      ),
    court && [
      h("rect.court", { x: 10, y: 46, width: 80, height: 89, rx: 7 }),
      h(
        "g",
        { transform: "translate(11 47) scale(.78)" },
        ["duck", ...court].map((id) => drawing(id)),
      ),
    ],
    h("text", { x: 10, y: 38 }, rank),
    (court || !spanish) && pip(suit, ...corner, turn),
    centres.map(
      (x, index) =>
        index % 2 === 0 && pip(suit, size * grow * squeeze, x, 42 + (centres[index + 1] - 43) * squeeze, turn),
    ),
  ];
}

/**
 * @param {string | null} code Null shows the back.
 * @param {Deck} deck
 * @param {string[]} manilhas Weakest first. A card among them is marked and named.
 */
export function card(code, deck, manilhas = []) {
  const manilha = code && TRUMPS[deck][manilhas.indexOf(code)];
  return h(
    "svg.card",
    {
      viewBox: "0 0 100 145",
      role: "img",
      "aria-label": cardName(code, deck, manilhas),
      "data-card": code,
      "data-suit": code && `${deck}-${code.slice(-1)}`,
      "data-manilha": Boolean(manilha),
    },
    h("rect.paper", { x: 1, y: 1, width: 98, height: 143, rx: 10 }),
    code ? front(code, deck, Boolean(manilha)) : drawing("card-back"),
    manilha &&
      h(
        "g.ribbon",
        null,
        h("path", { d: "M1 122H99v12q0 10-10 10H11Q1 144 1 134z" }),
        h("text", { x: 50, y: 139 }, manilha.toUpperCase()),
      ),
  );
}

/** A card small enough for a line of text. @param {string | null} code @param {Deck} deck @param {string[]} manilhas */
export function chip(code, deck, manilhas = []) {
  const suit = code && `${deck}-${code.slice(-1)}`;
  return h(
    "span.chip",
    {
      role: "img",
      "aria-label": cardName(code, deck, manilhas),
      "data-suit": suit,
      "data-manilha": manilhas.includes(code ?? ""),
    },
    code && suit ? [rankOf(code), h("svg", { viewBox: "0 -8 100 116" }, drawing(suit))] : "?",
  );
}
