// What is said at each game's table. Calls keep the language of their game, whatever the page's is.

/** @import { VariantName } from "../protocol.js" */
import { deckOf } from "../art/card.js";
import { t } from "../language.js";

const RIOPLATENSE = {
  exclaim: (/** @type {string} */ call) => `¡${call}!`,
  /** By what they ask for. @type {Record<number, string>} */
  raises: { 3: "Retruco", 4: "Vale cuatro" },
  /** By action. @type {Record<string, string>} */
  bets: {
    envido: "Envido",
    real_envido: "Real envido",
    falta_envido: "Falta envido",
    flor: "Flor",
    contraflor: "Contraflor",
    contraflor_al_resto: "Contraflor al resto",
  },
  buttons: { accept: "Quiero", fold: "No quiero", concede: "Al mazo" },
  cries: { accept: "¡Quiero!", fold: "No quiero", concede: "Me voy al mazo" },
  /** The answers to a flor against which nothing more has been bet. */
  flor: { accept: "Con flor quiero", fold: "Con flor me achico" },
  counts: { lower: "Son buenas", higher: "son mejores", equal: "de mano" },
  vira: "Muestra",
};

/** @typedef {typeof RIOPLATENSE} Dialect */

/** @type {Dialect} */
const GAUCHO = {
  ...RIOPLATENSE,
  exclaim: (call) => `${call}!`,
  raises: { 3: "Retruco", 4: "Vale quatro" },
  bets: { ...RIOPLATENSE.bets, contraflor: "Contra-flor", contraflor_al_resto: "Contra-flor e o resto" },
  buttons: { accept: "Quero", fold: "Não quero", concede: "Ao baralho" },
  cries: { accept: "Quero!", fold: "Não quero", concede: "Vou ao baralho" },
  flor: { accept: "Com flor quero", fold: "Com flor me achico" },
  counts: { lower: "São boas", higher: "são melhores", equal: "de mão" },
};

/** A Brazilian table has no set answers, so those are in the page's language. @param {VariantName} variant @returns {Dialect} */
export function dialectOf(variant) {
  if (deckOf(variant) === "spanish") return variant === "gaucho" ? GAUCHO : RIOPLATENSE;
  const raises = { 6: "Seis", 8: "Oito", 9: "Nove", 10: "Dez", 12: "Doze" };
  return { ...RIOPLATENSE, exclaim: t.exclaim, raises, buttons: t.actions, cries: t.cries, vira: "Vira" };
}

/** What the page calls a round, the points and the first and last to play. @param {VariantName} variant */
export const nounsOf = (variant) => (variant === "gaucho" ? t.nouns.gaucho : t.nouns.usual);

/** @param {string} type */
export const isSideBet = (type) => type in RIOPLATENSE.bets;
