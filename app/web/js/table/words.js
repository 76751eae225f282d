// What is said at the table and about it. Calls keep the language of their game, whatever the page's is.

/** @import { EnvidoCall, Hand, HandEvent, HandResult, Saying, VariantName } from "../protocol.js" */
/** @import { Company } from "../room/company.js" */
/** @import { Scene } from "./scenes.js" */
import { variants } from "../api.js";
import { t } from "../language.js";

/** @type {Record<number, string>} */
const BRAZILIAN = { 6: "Seis", 8: "Oito", 9: "Nove", 10: "Dez", 12: "Doze" };
/** @type {Record<number, string>} */
const ARGENTINE = { 3: "Retruco", 4: "Vale cuatro" };
/** @type {Record<EnvidoCall, string>} */
export const ENVIDO_NAMES = { envido: "Envido", real_envido: "Real envido", falta_envido: "Falta envido" };

/** @param {string} type @returns {type is EnvidoCall} */
export const isEnvido = (type) => type in ENVIDO_NAMES;
/** @param {HandEvent} event */
export const isCall = ({ type }) => type === "truco" || type === "raise" || isEnvido(type);

/** @param {VariantName} variant @param {number | null | undefined} value What a raise asks for; none for a truco. */
export function callName(variant, value) {
  return value ? ((variant === "argentino" ? ARGENTINE : BRAZILIAN)[value] ?? String(value)) : "Truco";
}

/**
 * An Argentine call is Spanish on every page. A Brazilian one takes the marks of the page's language.
 * @param {VariantName} variant @param {number | null | undefined} value
 */
export function exclaimed(variant, value) {
  const name = callName(variant, value);
  return variant === "argentino" ? `¡${name}!` : t.exclaim(name);
}

/** What a seat says as it does anything but play a card. @param {VariantName} variant @param {HandEvent} event */
export function cry(variant, { type, value, play }) {
  const argentine = variant === "argentino";
  if (isEnvido(type)) return `¡${ENVIDO_NAMES[type]}!`;
  if (type === "raise" && argentine) return `¡Quiero ${callName(variant, value).toLowerCase()}!`;
  if (type === "truco" || type === "raise") return exclaimed(variant, value);
  if (type === "accept") return argentine ? "¡Quiero!" : t.cries.accept;
  if (type === "fold") return argentine ? "No quiero" : t.cries.fold;
  if (type === "concede") return argentine ? "Me voy al mazo" : t.cries.concede;
  return play ? t.cries.play : t.cries.fold;
}

/** @param {Saying} saying @param {number} index */
export function count({ count }, index) {
  return count === null ? "Son buenas" : index ? `${count} son mejores` : String(count);
}

/** @param {Company} company @param {number | null} taker */
export const roundResult = (company, taker) => (taker === null ? t.results.tie : t.results.round(company.who(taker)));

/** @param {Company} company @param {{winner: number, points: number}} result */
export const envidoResult = (company, { winner, points }) => `Envido: ${company.team(winner)} +${points}`;

/** @param {Company} company @param {HandResult} result */
export function handResult(company, { winner, points, envido }) {
  if (winner === null) return envido ? envidoResult(company, envido) : t.results.void;
  return `${t.results.hand(company.isMine(winner), company.team(winner), company.room.players === 2)} +${points}`;
}

/** Why a hand went as it did. @param {Company} company @param {HandResult} result */
export function reason(company, { ending, rounds, events }) {
  const { why } = t.results;
  if (ending === "void" || ending === "envido") return why[ending];
  if (ending !== "rounds") return why[ending](company.who(events[events.length - 1].seat));
  if (!rounds.includes(null)) return rounds.length === 2 ? why.straight : why.twoOfThree;
  if (rounds.every((team) => team === null)) return why.mano;
  return rounds[0] === null ? why.afterTie : why.beforeTie;
}

/** @param {Company} company @param {number} winner */
export function matchResult(company, winner) {
  return t.results.match(company.isMine(winner), company.team(winner), company.room.players === 2);
}

/** The name of a final or an iron hand. @param {Scene} scene */
export function specialHand({ hand, state }) {
  if (hand.kind !== "final") return hand.kind === "iron" ? t.table.ironHand : "";
  return t.table.finalHand(variants.get(state.room.variant)?.final_at ?? Math.max(...(state.match?.score ?? [])));
}

/** @param {Hand} hand */
export const chainOf = (hand) => hand.envido?.chain.map(({ type }) => ENVIDO_NAMES[type]).join(" › ") ?? "";
