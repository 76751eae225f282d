// A face that makes a signal's gesture, be it a person's or a duck's. Left and right are as in a mirror.

/** @import { View } from "../dom.js" */
/** @import { SeenSignal, VariantName } from "../protocol.js" */
/** @import { Look } from "./figures.js" */
import { h } from "../dom.js";
import { deckOf } from "./card.js";
import { drawing } from "./figures.js";

/** What each gesture changes in a face at rest. */
const PARTS = {
  rest: {},
  wink: { eyes: "wink" },
  winkRight: { eyes: "wink" },
  winkLeft: { eyes: "wink", mirrored: true },
  brows: { eyes: "brows" },
  shut: { eyes: "shut" },
  nose: { eyes: "squint" },
  mouthRight: { mouth: "aside" },
  mouthLeft: { mouth: "aside", mirrored: true },
  open: { mouth: "open" },
  kiss: { mouth: "kiss" },
  bite: { mouth: "bite" },
  tongue: { extra: "tongue" },
  lick: { extra: "lick" },
  cheek: { extra: "cheek" },
  fingers: { extra: "fingers" },
  shoulder: { shrugs: true },
};

/** @typedef {SeenSignal["signal"]} Signal */
/** @typedef {keyof typeof PARTS} Gesture */
/** @typedef {Partial<Record<Signal, Gesture>>} Code */

/** @type {Code} */
const BRAZILIAN = {
  ...{ zap: "wink", copas: "brows", espadao: "cheek", pica_fumo: "tongue" },
  ...{ three: "shoulder", two: "fingers", nothing: "shut" },
};
/** @type {Code} */
const SPANISH = {
  ...{ ancho_espadas: "brows", ancho_bastos: "wink", siete_espadas: "mouthRight", siete_oros: "mouthLeft" },
  ...{ three: "bite", two: "kiss", nothing: "shut", envido: "nose" },
};
/** @type {Code} */
const URUGUAYAN = {
  ...SPANISH,
  ...{ pieza_2: "brows", pieza_4: "kiss", pieza_5: "nose", pieza_11: "winkRight", pieza_10: "winkLeft" },
  ...{ ancho_espadas: "mouthRight", ancho_bastos: "mouthRight", siete_espadas: "mouthLeft" },
  ...{ two: "open", envido: "lick" },
};

/** @param {VariantName} variant @param {Signal} signal @returns {Gesture} */
export function gestureOf(variant, signal) {
  const code = variant === "uruguayo" ? URUGUAYAN : deckOf(variant) === "spanish" ? SPANISH : BRAZILIAN;
  return code[signal] ?? "rest";
}

/** @param {Gesture} gesture @param {Look | null} [look] A duck's; none for a person. @returns {View} */
export function gesturing(gesture, look = null) {
  /** @type {{eyes?: string, mouth?: string, extra?: string, mirrored?: boolean, shrugs?: boolean}} */
  const { eyes = "open", mouth, extra, mirrored, shrugs } = PARTS[gesture];
  const mirror = mirrored ? "matrix(-1 0 0 1 100 0)" : undefined;
  const lips = [look ? "beak" : "mouth", mouth].filter(Boolean).join("-");
  const head = h(
    "g",
    { transform: shrugs ? "rotate(14 50 80) translate(-12 0)" : undefined },
    look ? h("use", { href: "#duck-head", fill: look.plumage }) : drawing("person"),
    look?.hat && drawing(look.hat, eyes === "brows" ? "translate(0 -7)" : undefined),
    h("g", { transform: mirror }, drawing(lips), drawing(`eyes-${eyes}`), extra && drawing(extra)),
  );
  const shoulder = shrugs && [
    h("use", { href: "#shoulder", fill: look ? "#f7b916" : "#12706a" }),
    drawing("arrow", "translate(82 78) rotate(-90)"),
  ];
  return h("svg.gesture", { viewBox: "4 8 92 92", "aria-hidden": true, "data-gesture": gesture }, head, shoulder);
}
