// How people and bots are named, so that no two at a table read the same.

import { h } from "./dom.js";
import { t } from "./language.js";

/** @typedef {{name: string, bot?: boolean, namesake?: number}} Someone A seat, or an entry of a queue or a lineup. */

/** @typedef {"duckling" | "drake" | "duck"} Level */

/** The house's ducks, easiest first. @type {Level[]} */
export const LEVELS = ["duckling", "drake", "duck"];
/** Their names in every language. @type {Record<Level, RegExp>} */
const NAMES = {
  duckling: /^(duckling|patinho|patito)$/i,
  drake: /^(drake|marreco|ganso)$/i,
  duck: /^(the )?(duck|pato)$/i,
};

/** Which of the ducks has that name, if any. @param {Someone} someone */
export const levelOf = ({ name }) => LEVELS.find((level) => NAMES[level].test(name.replace(/\p{Cf}/gu, "").trim()));

/** A duck is named in the player's language, so a person who took one of its names is quoted. @param {Someone} someone */
function ownName(someone) {
  const level = levelOf(someone);
  if (!level) return someone.name;
  return someone.bot ? t.levels[level].name : `“${someone.name}”`;
}

/** For a sentence or a label. @param {Someone} someone @param {number} [longest] Letters kept of a long name. */
export function nameOf(someone, longest = Infinity) {
  const letters = [...ownName(someone)];
  const cut = letters.slice(0, longest - 1).join("");
  const name = letters.length > longest ? `${cut.trimEnd()}…` : letters.join("");
  if (!someone.namesake) return name;
  return someone.bot ? `${name} ${someone.namesake}` : `${name} (${someone.namesake})`;
}

/**
 * For a name that stands alone. Its marks cannot be typed, and stay in view when a long name is cut.
 * @param {Someone} someone
 * @param {boolean} [hasFace] Beside the Duck's face a bot needs no other mark.
 */
export function nameTag(someone, hasFace = false) {
  return h(
    "span.named",
    null,
    h("bdi", null, ownName(someone)),
    someone.namesake && [" ", h("span.mark", null, someone.namesake)],
    someone.bot && !hasFace && [" ", h("span.mark", null, t.bot)],
  );
}
