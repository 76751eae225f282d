// A button for each legal action that is not a card. Each says what it wins or costs.

/** @import { Action, Hand, VariantName } from "../protocol.js" */
/** @import { Visit } from "../room/visit.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { ENVIDO_NAMES, exclaimed, isEnvido } from "./words.js";

/**
 * @param {Action} action
 * @param {Hand} hand
 * @param {VariantName} variant
 * @returns {[colour: string, label: string, price: string]}
 */
function offer({ type, play }, hand, variant) {
  const { actions } = t;
  const argentine = variant === "argentino";
  const envido = hand.envido?.result ? null : hand.envido;
  if (isEnvido(type)) {
    return ["blue", ENVIDO_NAMES[type], actions.playFor((envido?.raises ?? hand.envido_openings)?.[type] ?? 0)];
  }
  if (type === "accept") {
    return ["gold", argentine ? "Quiero" : actions.accept, actions.playFor(envido?.accept ?? hand.call?.value ?? 0)];
  }
  if (type === "fold")
    return ["plain", argentine ? "No quiero" : actions.fold, actions.give(envido?.fold ?? hand.value)];
  if (type === "decide" && play) return ["gold", actions.play, actions.playFor(hand.decision?.play ?? 0)];
  if (type === "decide") return ["plain", actions.fold, actions.give(hand.decision?.fold ?? 0)];
  if (type === "concede")
    return ["quiet", argentine ? "Al mazo" : actions.concede, actions.give(hand.concede_value ?? 0)];
  const call = exclaimed(variant, type === "raise" ? hand.next_value : null);
  return ["red", call, actions.raiseTo(hand.next_value ?? 0)];
}

/** @param {Visit} visit @param {Action} action @param {Hand} hand */
function button(visit, action, hand) {
  const [colour, label, price] = offer(action, hand, visit.company.room.variant);
  const needsArming = action.type === "concede" && visit.armed !== "concede";
  const props = {
    key: `${visit.state?.turn} ${action.type} ${action.play}`,
    onclick: () => (needsArming ? visit.arm("concede") : visit.act(action)),
    "aria-disabled": !visit.canAct,
    "data-action": action.type,
    "data-armed": visit.armed === action.type,
  };
  return h(`button.${colour}`, props, visit.armed === action.type ? t.actions.sure : label, h("small", null, price));
}

/** Playing face-down takes this switch and then a card, so that nobody does it by accident. @param {Visit} visit */
function faceDownSwitch(visit) {
  const on = visit.armed === "play_face_down";
  const props = {
    onclick: () => visit.arm("play_face_down"),
    "aria-pressed": on,
    "aria-disabled": !visit.canAct,
    "data-action": "play_face_down",
    "data-armed": on,
  };
  const label = h("span", null, icon("hidden"), t.actions.faceDown);
  return h("button.quiet", props, label, h("small", null, on ? t.actions.cancel : t.actions.thenPick));
}

/** @param {Visit} visit @param {Hand} hand */
export function choices(visit, hand) {
  const { legal } = visit;
  const spoken = legal.filter(({ slot }) => slot === undefined);
  const rows = [
    spoken.filter(({ type }) => isEnvido(type)).map((action) => button(visit, action, hand)),
    [
      ...spoken.filter(({ type }) => !isEnvido(type)).map((action) => button(visit, action, hand)),
      ...(legal.some(({ type }) => type === "play_face_down") ? [faceDownSwitch(visit)] : []),
    ],
  ];
  return rows.map((row, key) => row.length > 0 && h("div.buttons", { key }, row));
}
