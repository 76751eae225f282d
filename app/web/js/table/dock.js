// The player's own corner: the prompt, their cards, and their buttons.

/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { choices } from "./choices.js";
import { hand } from "./hand.js";
import { hint, ranking } from "./hints.js";
import { proof } from "./log.js";
import { prompt } from "./prompt.js";
import { isVerdict, openHandOf, resultOf } from "./scenes.js";

/** @param {Visit} visit @param {Scene} scene */
export function dock(visit, scene) {
  const { company, director } = visit;
  const { caller, title, detail, tone } = prompt(visit, scene);
  const [advice, open] = [hint(visit, scene), openHandOf(scene)];
  const onward = { id: "onward", key: director.shownAt, onclick: () => visit.skip(), "aria-disabled": visit.settling };
  return [
    h(
      "div.prompt",
      { id: "prompt", tabindex: -1, "data-tone": tone },
      h("h2", { key: title }, caller ? [h("bdi", null, caller), h("span", null, `: ${title}`)] : title),
      h("p", null, advice ? [icon("hint"), advice.text] : detail, " ", proof(company, resultOf(scene))),
    ),
    company.you === null ? h("p.watching", null, t.table.watching) : hand(visit, scene, advice?.winners ?? []),
    h(
      "div.choices",
      null,
      open && choices(visit, open),
      isVerdict(scene) &&
        h("div.buttons", { key: "onward" }, h("button.quiet", onward, h("span", null, t.actions.onward, icon("next")))),
    ),
    ranking(scene),
  ];
}
