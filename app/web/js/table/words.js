// What is said at the table and about it.

/** @import { Hand, HandEvent, HandRecord, HandResult, Saying, VariantName } from "../protocol.js" */
/** @import { Company } from "./company.js" */
/** @import { SideBet } from "./events.js" */
/** @import { Scene } from "./scenes.js" */
import { variants } from "../api.js";
import { deckOf } from "../art/card.js";
import { t } from "../language.js";
import { dialectOf, isSideBet, nounsOf } from "./dialects.js";
import { sideBet } from "./events.js";

/** @param {HandEvent} event */
export const isCall = ({ type }) => type === "truco" || type === "raise" || isSideBet(type);

/** @param {VariantName} variant @param {number | null | undefined} value What a raise asks for; none for a truco. */
export const callName = (variant, value) => (value ? (dialectOf(variant).raises[value] ?? String(value)) : "Truco");

/** Whether a flor has been bet on, beyond being sung. @param {HandRecord} hand */
export const hasContraflor = ({ events }) => events.some(({ type }) => type.startsWith("contraflor"));

/** What a seat says as it does anything but play a card. @param {VariantName} variant @param {HandRecord} hand @param {HandEvent} event */
export function cry(variant, hand, { type, value, play, bet }) {
  const { exclaim, bets, buttons, cries, flor } = dialectOf(variant);
  if (isSideBet(type)) return exclaim(bets[type]);
  if (type === "raise" && deckOf(variant) === "spanish")
    return exclaim(`${buttons.accept} ${callName(variant, value).toLowerCase()}`);
  if (type === "truco" || type === "raise") return exclaim(callName(variant, value));
  if (type === "accept" || type === "fold") return bet === "flor" && !hasContraflor(hand) ? flor[type] : cries[type];
  if (type === "concede") return cries.concede;
  return play ? t.cries.play : t.cries.fold;
}

/** Whether that count took the lead only because its seat plays earlier. @param {Saying[]} said @param {number} index */
export const winsBySeat = (said, index) =>
  said[index].count !== null && said.slice(0, index).some(({ count }) => count === said[index].count);

/** @param {VariantName} variant @param {Saying[]} said @param {number} index */
export function count(variant, said, index) {
  const [{ counts }, { count }] = [dialectOf(variant), said[index]];
  if (count === null) return counts.lower;
  return index ? `${count} ${winsBySeat(said, index) ? counts.equal : counts.higher}` : String(count);
}

/** @param {Company} company @param {number | null} taker */
export const roundResult = (company, taker) =>
  taker === null ? t.results.tie : t.results.round(company.who(taker), nounsOf(company.room.variant).round);

/** @param {Company} company @param {SideBet} bet */
export const betResult = (company, { name, winner, points }) =>
  `${dialectOf(company.room.variant).bets[name]}: ${company.team(winner)} +${points}`;

/** @param {Company} company @param {HandResult} result */
export function handResult(company, result) {
  const [{ winner, points }, bet] = [result, sideBet(result)];
  if (winner === null) return bet ? betResult(company, bet) : t.results.void;
  return `${t.results.hand(company.isMine(winner), company.team(winner), company.room.players === 2)} +${points}`;
}

/** @param {Company} company @param {HandResult} result */
function whyGivenUp(company, { events, points }) {
  const { variant } = company.room;
  const who = company.who(events[events.length - 1].seat);
  if (deckOf(variant) !== "spanish") return t.results.why.concede(who);
  const paidForEnvido = points > 1 && events.every(({ type }) => type !== "truco");
  return `${nounsOf(variant).conceded(who)} ${paidForEnvido ? t.results.why.extraPoint : ""}`.trim();
}

/** Why a hand went as it did. @param {Company} company @param {HandResult} result */
export function reason(company, result) {
  const [{ why }, { ending, rounds, events }] = [t.results, result];
  const { round } = nounsOf(company.room.variant);
  if (ending === "envido" || ending === "flor" || ending === "void") return why[ending];
  if (ending === "concede") return whyGivenUp(company, result);
  if (ending !== "rounds") return why[ending](company.who(events[events.length - 1].seat));
  if (!rounds.includes(null)) return rounds.length === 2 ? why.straight(round) : why.twoOfThree(round);
  if (rounds.every((team) => team === null)) return why.mano;
  return rounds[0] === null ? why.afterTie(round) : why.beforeTie;
}

/** Who won the match, and what was special about its end. @param {Scene} scene @returns {{title: string, detail?: string}} */
export function matchResult({ company, state: { match, room } }) {
  const winner = match?.winner ?? null;
  if (room.ending === "closed") return { title: t.replay.closed, detail: t.replay.closedWhy };
  if (winner === null) return { title: t.ending.abandoned, detail: t.ending.abandonedWhy };
  const title = t.results.match(company.isMine(winner), company.team(winner), room.players === 2);
  if (room.ending === "walkover") return { title, detail: t.ending.walkover };
  if (room.best_of === 1) return { title };
  return { title, detail: (room.series.winner === null ? t.ending.seriesGoesOn : t.ending.seriesOver)(room.best_of) };
}

/** The name of a final or an iron hand. @param {Scene} scene */
export function specialHand({ hand, state, score }) {
  if (hand.kind !== "final") return hand.kind === "iron" ? t.table.ironHand : "";
  return t.table.finalHand(variants.get(state.room.variant)?.final_at ?? Math.max(...score));
}

/** The envido or flor so far, call by call. @param {VariantName} variant @param {Hand} hand */
export function chainOf(variant, { envido, flor }) {
  const calls = flor ? [{ type: "flor" }, ...flor.chain] : (envido?.chain ?? []);
  return calls.map(({ type }) => dialectOf(variant).bets[type]).join(" › ");
}
