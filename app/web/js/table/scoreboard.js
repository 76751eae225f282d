// The score, the stake and the rounds.

/** @import { Company } from "../room/company.js" */
/** @import { Scene } from "./scenes.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { openHandOf, resultOf } from "./scenes.js";

/** @type {Record<string, string>} */
const MARKS = { near: "check", far: "close", tie: "tie" };

/** @param {Company} company @param {Scene} scene @param {number} team */
function side(company, scene, team) {
  const points = (resultOf(scene) ?? scene.state.match)?.score[team] ?? 0;
  const { target } = company.room.rules;
  return h(
    "p.side",
    {
      "data-tone": company.tone(team),
      style: { "--filled": Math.min(1, points / target), "--steps": target > 15 ? 6 : target },
    },
    h("bdi", null, company.team(team)),
    h("span.points", null, h("b", { key: points }, points), h("small", null, `/${target}`)),
  );
}

/** @param {Company} company @param {Scene} scene */
function rounds(company, { hand }) {
  const marks = [0, 1, 2].map((round) => {
    const team = hand.rounds[round];
    if (team === undefined) return h("span", { "data-now": round === hand.rounds.length });
    const label = `${t.log.round(round + 1)}: ${team === null ? t.results.tie : company.team(team)}`;
    const tone = company.tone(team);
    return h("span", { key: tone, role: "img", "aria-label": label, "data-tone": tone }, icon(MARKS[tone]));
  });
  return h("span.rounds", null, marks);
}

/** @param {Company} company @param {Scene} scene */
export function scoreboard(company, scene) {
  const hand = openHandOf(scene);
  const asked = hand?.call?.value ?? hand?.decision?.play;
  const stake = [
    h(
      "span.worth",
      null,
      t.table.worth,
      h("b", { key: scene.value }, scene.value),
      asked && h("i", null, `› ${asked}?`),
    ),
    rounds(company, scene),
  ];
  return h(
    "section.scoreboard",
    { "aria-label": t.table.score },
    side(company, scene, company.near),
    h("p.stake", null, scene.kind === "match" ? h("span.worth", null, t.ending.final) : stake),
    side(company, scene, 1 - company.near),
  );
}
