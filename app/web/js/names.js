// How people and bots are named, so that no two at a table read the same.

import { h } from "./dom.js";
import { t } from "./language.js";

/** @typedef {{name: string, bot?: boolean, namesake?: number}} Someone A seat, or an entry of a queue or a lineup. */

const DUCK = /^(the )?(duck|pato)$/i;

/** The Duck is named in the player's language, so a person who took either name is quoted. @param {Someone} someone */
function ownName({ name, bot }) {
  if (!DUCK.test(name.replace(/\p{Cf}/gu, "").trim())) return name;
  return bot ? t.duck : `“${name}”`;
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
