// The coach's advice in the player's language. The server chooses the move and the reason.

/** @import { Advice, VariantName } from "./protocol.js" */
import { cardName, deckOf } from "./art/card.js";
import { t } from "./language.js";
import { dialectOf, nounsOf } from "./table/dialects.js";

/** A move, as an order. @param {Pick<Advice, "action" | "card" | "value">} move @param {VariantName} variant @param {string[]} manilhas */
export function moveWords({ action, card, value }, variant, manilhas) {
  const [{ moves }, { bets, raises }] = [t.coach, dialectOf(variant)];
  const name = cardName(card, deckOf(variant), manilhas, variant).replace(/, (.*)/, " ($1)");
  if (action.type === "play") return card ? moves.play(name) : moves.any;
  if (action.type === "play_face_down") return moves.hide(name);
  if (action.type === "decide") return action.play ? moves.playHand : moves.concede;
  if (action.type === "truco") return moves.call("truco", deckOf(variant) === "spanish");
  if (action.type === "accept" || action.type === "fold" || action.type === "concede" || action.type === "flor")
    return moves[action.type];
  const call = action.type === "raise" ? (raises[Number(value)] ?? String(value)) : bets[action.type];
  return moves.call(call.toLowerCase(), deckOf(variant) === "spanish");
}

/** Two sentences: what to do, and why. @param {Advice} advice @param {VariantName} variant @param {string[]} manilhas */
export function hintWords(advice, variant, manilhas) {
  const why = t.coach.reasons[advice.reason.code] ?? t.coach.reasons.judgement;
  return {
    move: moveWords(advice, variant, manilhas),
    why: typeof why === "string" ? why : why({ ...advice.reason, round: nounsOf(variant).round }),
  };
}
