// The player's own corner: the prompt, their cards, and their buttons.

/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { icon } from "../art/figures.js";
import { hintWords } from "../coach.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { afterMatch, watching } from "./after.js";
import { choices, hasChoices } from "./choices.js";
import { hand } from "./hand.js";
import { ranking } from "./hints.js";
import { notice } from "./notices.js";
import { deferral, prompt, promptBox } from "./prompt.js";
import { isVerdict, openHandOf } from "./scenes.js";

/** @param {Visit} visit @param {boolean} clear */
function onward(visit, clear) {
  const props = { id: "onward", onclick: () => clear && visit.skip(), "aria-disabled": visit.settling || !clear };
  const button = h("button.quiet", props, h("span", null, t.actions.onward, icon("next")));
  return h("div.buttons", { key: `onward ${visit.director.count}` }, button);
}

/** The move is marked on its card or button, so only a screen reader needs it in words. @param {Visit} visit @param {Scene} scene */
function advice({ hint, room }, { hand }) {
  if (!hint) return null;
  const { move, why } = hintWords(hint, room.variant, hand.manilhas);
  return [icon("hint"), h("span.unseen", null, `${move} `), why];
}

/** @param {Visit} visit @param {Scene} scene @param {boolean} clear */
function inPlay(visit, scene, clear) {
  const said = prompt(scene, visit);
  const [hint, open] = [!visit.armed && !deferral(scene) && advice(visit, scene), openHandOf(scene)];
  return [
    promptBox(scene, said, [h("span.advice", { role: "status" }, hint), !hint && said.detail]),
    scene.company.you === null ? watching(visit) : hand(visit, scene),
    h(
      "div.choices",
      { "data-early": !clear },
      open && choices(visit, open, clear),
      isVerdict(scene) && onward(visit, clear),
    ),
    ranking(scene),
  ];
}

/** What a tap in the dock would mean now. @param {Visit} visit @param {Scene} scene */
function meaning({ director, legal, state }, scene) {
  if (scene.kind === "match") return director.isCurrent ? `after ${state?.you === null}` : "";
  if (isVerdict(scene)) return `onward ${director.count}`;
  return hasChoices(legal) ? `turn ${state?.turn}` : "";
}

/** @param {Visit} visit @param {Scene} scene */
export function dock(visit, scene) {
  const { isInView, places } = visit;
  const clear = places.offer("dock", meaning(visit, scene)) && isInView;
  const body = scene.kind === "match" ? afterMatch(visit, scene, clear) : inPlay(visit, scene, clear);
  return h("div.dock", null, notice(visit), body);
}
