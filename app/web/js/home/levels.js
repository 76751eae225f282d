// How well the opponents of "Play now" play. A beginner starts against the easiest.

import { face } from "../art/figures.js";
import { choice } from "../choice.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { LEVELS } from "../names.js";

/** A seat whose duck wears dark glasses. */
const COOL_SEAT = 3;

export const chosenLevel = () => LEVELS.find((level) => level === recall("level", LEVELS[0])) ?? LEVELS[0];

export function levelPicker() {
  const picker = choice(h("legend.unseen", null, t.home.level), {
    name: "level",
    values: LEVELS,
    chosen: chosenLevel(),
    label: (level) => [face({ name: level, bot: true }, COOL_SEAT), h("span", null, t.levels[level].skill)],
    choose: (level) => remember("level", level),
  });
  return h("div.levels", null, picker);
}
