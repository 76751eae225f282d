// A button for each legal action that is not a card. Each says what it wins or costs.

/** @import { Action, Hand } from "../protocol.js" */
/** @import { Company } from "./company.js" */
/** @import { Visit } from "../room/visit.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { dialectOf, isSideBet } from "./dialects.js";
import { openEnvido, openFlor } from "./events.js";
import { callName, hasContraflor } from "./words.js";

/** What is played for. A pair says what each team would take. @param {Company} company @param {number | number[]} [points] */
function stake({ near }, points = 0) {
  const [ours, theirs] = Array.isArray(points) ? [points[near], points[1 - near]] : [points, points];
  return ours === theirs ? t.actions.playFor(ours) : t.actions.winOrLose(ours, theirs);
}

/** What a call of envido or flor would play for. @param {string} type @param {Hand} hand */
function raised(type, hand) {
  /** @type {Record<string, number | number[] | undefined>} */
  const raises = openFlor(hand)?.raises ?? openEnvido(hand)?.raises ?? hand.envido_openings ?? {};
  return (type === "falta_envido" && hand.falta) || raises[type];
}

/**
 * @param {Action} action
 * @param {Hand} hand
 * @param {Company} company
 * @returns {[colour: string, label: string, price: string]}
 */
function offer({ type, play }, hand, company) {
  const [{ actions }, { variant }] = [t, company.room];
  const dialect = dialectOf(variant);
  const [envido, flor] = [openEnvido(hand), openFlor(hand)];
  const answers = flor && !hasContraflor(hand) ? dialect.flor : dialect.buttons;
  const falta = envido?.chain.at(-1)?.type === "falta_envido" ? hand.falta : null;
  if (type === "flor") return ["blue", dialect.exclaim(dialect.bets.flor), actions.sing];
  if (isSideBet(type)) return ["blue", dialect.bets[type], stake(company, raised(type, hand))];
  if (type === "accept")
    return ["gold", answers.accept, stake(company, flor?.accept ?? falta ?? envido?.accept ?? hand.call?.value)];
  if (type === "fold") return ["plain", answers.fold, actions.give((flor ?? envido)?.fold ?? hand.value)];
  if (type === "decide" && play) return ["gold", actions.play, actions.playFor(hand.decision?.play ?? 0)];
  if (type === "decide") return ["plain", actions.fold, actions.give(hand.decision?.fold ?? 0)];
  if (type === "concede") return ["quiet", dialect.buttons.concede, actions.give(hand.concede_value ?? 0)];
  const call = callName(variant, type === "raise" ? hand.next_value : null);
  return ["red", dialect.exclaim(call), actions.raiseTo(hand.next_value ?? 0)];
}

const bulb = () => h("span.tag.advised", null, icon("hint"), t.hints.advised);

/** @param {Visit} visit @param {Action} action @param {Hand} hand @param {boolean} usable */
function button(visit, action, hand, usable) {
  const [colour, label, price] = offer(action, hand, visit.company);
  const needsArming = action.type === "concede" && visit.armed !== "concede";
  const props = {
    key: `${visit.state?.turn} ${action.type} ${action.play}`,
    onclick: () => usable && (needsArming ? visit.arm("concede") : visit.act(action)),
    "aria-disabled": !usable,
    "data-action": action.type,
    "data-armed": visit.armed === action.type,
  };
  const advised = visit.hint?.action.type === action.type && visit.hint.action.play === action.play;
  return h(
    `button.${colour}`,
    props,
    visit.armed === action.type ? t.actions.sure : label,
    h("small", null, price),
    advised && bulb(),
  );
}

/** Playing face-down takes this switch and then a card, so that nobody does it by accident. @param {Visit} visit @param {boolean} usable */
function faceDownSwitch(visit, usable) {
  const on = visit.armed === "play_face_down";
  const props = {
    onclick: () => usable && visit.arm("play_face_down"),
    "aria-pressed": on,
    "aria-disabled": !usable,
    "data-action": "play_face_down",
    "data-armed": on,
  };
  const advised = visit.hint?.action.type === "play_face_down" && !on;
  const label = h("span", null, icon("hidden"), t.actions.faceDown);
  return h(
    "button.quiet",
    props,
    label,
    h("small", null, on ? t.actions.cancel : t.actions.thenPick),
    advised && bulb(),
  );
}

/** It keeps its place for the whole question, so that the buttons beside it do not move. @param {Visit} visit @param {boolean} usable */
function deferButton(visit, usable) {
  const { may_defer: may, deferred = [], waiting_for: asked = [], you } = visit.state ?? {};
  if (!visit.legal.length || asked.length < 2) return [];
  const done = deferred.includes(Number(you));
  const props = {
    id: "defer",
    onclick: () => usable && visit.defer(),
    "aria-disabled": !(usable && may),
    "aria-pressed": done,
  };
  const { label, toWhom } = t.signals.defer;
  return [h("button.teal", { ...props, "data-spent": !may }, label, " ", h("small", null, toWhom))];
}

/** Whether any of them takes a button. @param {Action[]} legal */
export const hasChoices = (legal) => legal.some(({ type }) => type !== "play");

/** @param {Visit} visit @param {Hand} hand @param {boolean} clear Whether the buttons before these are long gone. */
export function choices(visit, hand, clear) {
  const { legal } = visit;
  const usable = clear && visit.canAct;
  const spoken = legal.filter(({ slot }) => slot === undefined);
  const rows = [
    spoken.filter(({ type }) => isSideBet(type)).map((action) => button(visit, action, hand, usable)),
    [
      ...spoken.filter(({ type }) => !isSideBet(type)).map((action) => button(visit, action, hand, usable)),
      ...(legal.some(({ type }) => type === "play_face_down") ? [faceDownSwitch(visit, usable)] : []),
      ...deferButton(visit, usable),
    ],
  ];
  return rows.map((row, key) => row.length > 0 && h("div.buttons", { key }, row));
}
