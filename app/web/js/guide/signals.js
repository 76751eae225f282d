// The rules' pictures of a game's signals.

/** @import { Signal } from "../art/gestures.js" */
/** @import { Variant, VariantName } from "../protocol.js" */
import { gestureOf, gesturing } from "../art/gestures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { meaningOf } from "../table/signals.js";
import { part } from "./part.js";

/** A face that makes it, what it means, and how it is made. @param {VariantName} variant @param {Signal} signal */
export function portrayed(variant, signal) {
  const gesture = gestureOf(variant, signal);
  return [
    h("span.face", null, gesturing(gesture)),
    h("b", null, meaningOf(signal)),
    " ",
    h("small", null, t.signals.gestures[gesture]),
  ];
}

/** @param {Variant} variant @param {keyof typeof t.signals.modes} mode */
export function signals({ name, signals: all }, mode) {
  const { title, guide, modes } = t.signals;
  if (mode === "off") return part([title, modes.off.line]);
  const pictures = all.map((signal) => h("li", null, portrayed(name, signal)));
  return part([title, ...guide, modes[mode].line], h("ul.gestures", null, pictures));
}
