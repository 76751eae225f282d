// The signals of a hand as they are shown: on their makers' faces and plates, and in the log.

/** @import { Signal } from "../art/gestures.js" */
/** @import { SeenSignal, State } from "../protocol.js" */
/** @import { Company } from "./company.js" */
/** @import { Scene } from "./scenes.js" */
import { chip } from "../art/card.js";
import { face, icon, lookOf } from "../art/figures.js";
import { gestureOf, gesturing } from "../art/gestures.js";
import { h } from "../dom.js";
import { t } from "../language.js";

/** @typedef {Pick<State, "signals" | "signalled">} Signals Those that the player can read, and who made any. */

/** Their names are too long for a tag. @type {Partial<Record<Signal, string>>} */
const CARDS = { ancho_espadas: "1e", ancho_bastos: "1b", siete_espadas: "7e", siete_oros: "7o" };

/** @param {Signal} signal */
export const meaningOf = (signal) => t.signals.meanings[signal][0];

/** Its meaning in a word, or its card. @param {Signal} signal */
export function briefly(signal) {
  const card = CARDS[signal];
  return card ? chip(card, "spanish") : t.signals.meanings[signal].at(-1);
}

/** @param {Signals} state @param {number} seat */
export const signalsOf = ({ signals = [] }, seat) => signals.flatMap((one) => (one.seat === seat ? one.signal : []));

/** How many of a seat's signals the player missed. @param {Signals} state @param {number} seat */
const unreadOf = (state, seat) =>
  (state.signalled ?? []).filter((maker) => maker === seat).length - signalsOf(state, seat).length;

/** @param {Company} company @param {number} seat */
export const isCaught = (company, seat) => company.isMine(seat % 2) === false;

/** @param {Company} company @param {SeenSignal} made */
export function told(company, { seat, signal }) {
  const meaning = `${meaningOf(signal)} (${t.signals.gestures[gestureOf(company.room.variant, signal)]})`;
  return isCaught(company, seat)
    ? t.signals.caughtFrom(company.short(seat), meaning)
    : t.signals.made(company.who(seat), meaning);
}

/** A player's face, which holds its latest gesture for the rest of the hand. @param {Scene} scene @param {number} seat */
export function faceIn({ company, state, kind }, seat) {
  const [player, signal] = [company.players[seat], signalsOf(state, seat).at(-1)];
  if (!player || !signal || kind === "match") return player && face(player, seat);
  return h("span.face", null, gesturing(gestureOf(state.room.variant, signal), lookOf(player, seat)));
}

/** The face from close up, while its signal is news. @param {Scene} scene @param {SeenSignal} made */
export function closeUp({ company, state }, { seat, signal }) {
  const player = company.players[seat];
  const look = player && lookOf(player, seat);
  const caught = isCaught(company, seat);
  return h(
    "div.close-up",
    { key: signal, "aria-hidden": true, "data-caught": caught },
    h("span.face", null, gesturing("rest", look), gesturing(gestureOf(state.room.variant, signal), look)),
    caught && h("b", null, icon("caught"), t.signals.caught),
    h("p", null, meaningOf(signal)),
  );
}

/** What a seat has signalled in this hand, for its plate. @param {Scene} scene @param {number} seat */
export function signalTags({ company, state }, seat) {
  const unread = unreadOf(state, seat);
  const tags = [...new Set(signalsOf(state, seat))].map((signal) => {
    const label = told(company, { seat, signal });
    return h("span.signal", { key: signal, role: "img", "aria-label": label, title: label }, briefly(signal));
  });
  const label = t.signals.unread(unread);
  const props = { key: unread, role: "img", "aria-label": label, title: label };
  return [tags, unread > 0 && h("span.unread", props, icon("signal"), unread > 1 && unread)];
}

/** A frame does not say between which moves they were made, so they head the hand. @param {Company} company @param {Signals} state */
export function signalLines(company, state) {
  /** @param {number} seat @param {string} note @param {string} [meaning] */
  const line = (seat, note, meaning) =>
    h(
      "li.signalled",
      { "data-tone": company.tone(seat) },
      h("bdi", null, company.name(seat)),
      h("small", null, note),
      meaning && h("b", null, meaning),
    );
  const { own, caught } = t.signals.inLog;
  return [
    state.signals?.map(({ seat, signal }) => line(seat, isCaught(company, seat) ? caught : own, meaningOf(signal))),
    company.players.map((_, seat) => unreadOf(state, seat) > 0 && line(seat, t.signals.unread(unreadOf(state, seat)))),
  ];
}
