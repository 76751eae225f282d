// Making a signal: the true ones stand beside the player's cards, and a sheet has them all.

/** @import { Signal } from "../art/gestures.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { variants } from "../api.js";
import { icon } from "../art/figures.js";
import { gestureOf, gesturing } from "../art/gestures.js";
import { h } from "../dom.js";
import { portrayed } from "../guide/signals.js";
import { t } from "../language.js";
import { closeSheet, openSheet } from "../shell.js";
import { openHandOf } from "./scenes.js";
import { backToTable } from "./sheets.js";
import { briefly, meaningOf, signalsOf } from "./signals.js";

/** How many true signals fit beside the cards. */
const AT_HAND = 3;
/** The second half of a double tap that opened the sheet would land on a lie. */
const DOUBLE_TAP_MS = 350;

/** What the player can signal, or null while the screen shows another hand than the server's. @param {Visit} visit */
function offered({ state, director: { scene } }) {
  const hand = scene && openHandOf(scene);
  if (!state || state.you === null || !hand || scene.state.room.match_id !== state.room.match_id) return null;
  const [made, left] = [signalsOf(state, state.you), state.signals_left ?? 0];
  if (hand.number !== state.hand?.number || !(left || made.length)) return null;
  return { hand: hand.number, truths: state.true_signals ?? [], made, left };
}

/** @param {Visit} visit @param {Signal} signal @param {() => unknown} [make] */
function makes(visit, signal, make = () => visit.signal(signal)) {
  const { made = [], left = 0 } = offered(visit) ?? {};
  const usable = visit.isLive && left > 0 && !made.includes(signal);
  const onclick = () => usable && make();
  return {
    key: signal,
    onclick,
    "aria-disabled": !usable,
    "aria-pressed": made.includes(signal),
    "data-signal": signal,
  };
}

/** @param {Visit} visit */
function openSignals(visit) {
  // The sheet keeps its order while it is open, and serves only the hand that it was opened in.
  const { hand, truths = [] } = offered(visit) ?? {};
  const opened = performance.now();
  openSheet(() => {
    const { variant, signals: mode } = visit.room;
    const now = offered(visit);
    const lies = variants.get(variant)?.signals.filter((signal) => !truths.includes(signal)) ?? [];
    /** @param {Signal} signal */
    const button = (signal) => {
      const make = () => performance.now() - opened > DOUBLE_TAP_MS && [visit.signal(signal), closeSheet()];
      const props = now?.hand === hand ? makes(visit, signal, make) : { key: signal, "aria-disabled": true };
      return h("button.plain", props, portrayed(variant, signal));
    };
    /** @param {string} title @param {Signal[]} signals */
    const group = (title, signals) =>
      signals.length > 0 && [h("h3", null, title), h("div.gestures", null, signals.map(button))];
    const left = t.signals.left(now && now.hand === hand ? now.left : 0);
    const about = h("p.aside", null, `${t.signals.modes[mode].line} ${left}`);
    const body = [group(t.signals.truths, truths), group(t.signals.lies, lies), about, backToTable(visit)];
    return { title: t.signals.title, body };
  });
}

/** Each button keeps its place, and waits before it changes its meaning. @param {Visit} visit @param {Scene} scene */
export function signalPad(visit, { state: { room } }) {
  if (room.signals === "off" || room.players === 2) return null;
  const offer = offered(visit);
  const truths = Array.from({ length: AT_HAND }, (_, place) => {
    const signal = offer?.truths[place];
    const clear = visit.places.offer(`signal ${place}`, signal ? `${offer.hand} ${signal}` : "") && visit.isInView;
    if (!signal) return null;
    const props = { "aria-label": t.signals.make(meaningOf(signal)), "data-place": place, "data-early": !clear };
    const picture = h("span.face", null, gesturing(gestureOf(room.variant, signal)));
    return h("button", { ...makes(visit, signal), ...props }, picture, h("span.word", null, briefly(signal)));
  });
  const all = { id: "signals", onclick: () => openSignals(visit), "data-early": !visit.isInView };
  const more = offer && h("button", all, icon("signal"), h("span.word", null, t.signals.title));
  return h("div.signal-pad", { role: "group", "aria-label": t.signals.title }, truths, more);
}
