// One titled part of a guide.

/** @import { View } from "../dom.js" */
import { h } from "../dom.js";

/** @param {string[]} section A title, then paragraphs. @param {View} [pictures] */
export function part([title, ...paragraphs], pictures) {
  return [h("h3", null, title), paragraphs.map((text) => h("p", null, text)), pictures];
}
