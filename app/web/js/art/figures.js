// Icons, the Duck and the players' faces, put together from the drawings in art.svg.

/** @import { Level, Someone } from "../names.js" */
import { h } from "../dom.js";
import { levelOf } from "../names.js";

/** @typedef {{plumage: string, eyes: string, hat?: string}} Look */

/** @type {Record<Level, string>} */
const PLUMAGE = { duckling: "#fff09a", drake: "#5fc27e", duck: "#ffd23f" };
/** Each seat's duck dresses differently, so that they can be told apart. None winks, for that is a signal. */
const OUTFITS = [
  { eyes: "eyes-open", hat: "hat-cap" },
  { eyes: "duck-sly", hat: "hat-straw" },
  { eyes: "eyes-open", hat: "hat-beret" },
  { eyes: "duck-shades" },
  { eyes: "duck-sly", hat: "hat-flower" },
  { eyes: "duck-shades", hat: "hat-cap" },
];

/** @param {string} id @param {string} [transform] */
export const drawing = (id, transform) => h("use", { href: `#${id}`, transform });

/** @param {string} name */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, drawing(`icon-${name}`));

/** @param {string[]} outfit */
export function duck(outfit = ["duck-wink"], plumage = PLUMAGE.duck) {
  const parts = ["beak", ...outfit].map((id) => drawing(id));
  const head = h("use", { href: "#duck-head", fill: plumage });
  return h("svg.duck", { viewBox: "0 -4 100 104", "aria-hidden": true }, head, parts);
}

/** Null for a person. @param {Someone} someone @param {number} seat @returns {Look | null} */
export function lookOf(someone, seat) {
  if (!someone.bot) return null;
  const level = levelOf(someone) ?? "duck";
  return {
    plumage: PLUMAGE[level],
    ...(level === "duckling" ? { eyes: "eyes-open", hat: "hat-shell" } : OUTFITS[seat]),
  };
}

/** @param {Someone} someone @param {number} seat */
export function face(someone, seat) {
  const look = lookOf(someone, seat);
  const initial = someone.name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0].toUpperCase() ?? "?";
  const picture = look && duck(look.hat ? [look.eyes, look.hat] : [look.eyes], look.plumage);
  return h("span.face", { "aria-hidden": true }, picture ?? initial);
}
