// Icons, the Duck and the players' faces, put together from the drawings in art.svg.

/** @import { Someone } from "../names.js" */
import { h } from "../dom.js";

/** Each seat's Duck dresses differently, so that they can be told apart. */
const OUTFITS = [
  ["duck-wink", "hat-cap"],
  ["duck-sly", "hat-straw"],
  ["duck-wink", "hat-beret"],
  ["duck-shades"],
  ["duck-sly", "hat-flower"],
  ["duck-shades", "hat-cap"],
];

/** @param {string} id @param {string} [transform] */
export const drawing = (id, transform) => h("use", { href: `#${id}`, transform });

/** @param {string} name */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, drawing(`icon-${name}`));

/** @param {string[]} outfit */
export function duck(outfit = ["duck-wink"]) {
  const parts = ["duck", ...outfit].map((id) => drawing(id));
  return h("svg.duck", { viewBox: "0 -4 100 104", "aria-hidden": true }, parts);
}

/** @param {Someone} seat @param {number} number */
export function face(seat, number) {
  const initial = seat.name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0].toUpperCase() ?? "?";
  return h("span.face", { "aria-hidden": true }, seat.bot ? duck(OUTFITS[number]) : initial);
}
