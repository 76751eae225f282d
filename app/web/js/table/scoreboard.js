// The score, the stake and the rounds.

/** @import { Scene } from "./scenes.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { redraw } from "../shell.js";
import { isMuted, toggleSound } from "../sound.js";
import { nounsOf } from "./dialects.js";
import { openHandOf } from "./scenes.js";

/** @type {Record<string, string>} */
const MARKS = { near: "check", far: "close", tie: "tie" };

/** A mark for each match that the team needs, filled for those that it has won. @param {Scene} scene @param {number} team */
function series({ company, state, kind }, team) {
  const { best_of: matches, series } = (kind === "match" ? state : company).room;
  // Once the teams have been rearranged, the wins are no longer those of the players on show.
  const rearranged = company.players.some((_, seat) => (company.seatNow(seat) ?? seat) % 2 !== seat % 2);
  if (matches === 1 || (rearranged && series.winner === null)) return null;
  const won = series.wins[team];
  const marks = Array.from({ length: (matches + 1) / 2 }, (_, index) => h("i", { "data-won": index < won }));
  return h("span.series", { role: "img", "aria-label": t.table.matchesWon(won, matches) }, marks);
}

/** @param {Scene} scene @param {number} team */
function side(scene, team) {
  const { company } = scene;
  const [points, { target }] = [scene.score[team], company.room.rules];
  return h(
    "p.side",
    {
      "data-tone": company.tone(team),
      style: {
        "--filled": Math.min(1, points / target),
        "--steps": target > 15 ? target / (target % 5 ? 3 : 5) : target,
      },
    },
    h("bdi", null, company.team(team)),
    h("span.points", null, h("b", { key: points }, points), series(scene, team)),
  );
}

/** @param {Scene} scene */
function rounds({ company, hand }) {
  const marks = [0, 1, 2].map((round) => {
    const team = hand.rounds[round];
    if (team === undefined) return h("span", { "data-now": round === hand.rounds.length });
    const label = `${t.log.round(round + 1, nounsOf(company.room.variant).round)}: ${team === null ? t.results.tie : company.team(team)}`;
    const tone = company.tone(team);
    return h("span", { key: tone, role: "img", "aria-label": label, "data-tone": tone }, icon(MARKS[tone]));
  });
  return h("span.rounds", null, marks);
}

/** @param {Scene} scene */
function scoreboard(scene) {
  const { company } = scene;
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
    rounds(scene),
  ];
  return h(
    "section.scoreboard",
    { "aria-label": t.table.score },
    side(scene, company.near),
    h("p.stake", null, scene.kind === "match" ? h("span.worth", null, t.ending.final) : stake),
    side(scene, 1 - company.near),
  );
}

/** The scoreboard, between the menu and the sound. @param {Scene} scene @param {() => void} openMenu */
export function topRow(scene, openMenu) {
  const mute = { onclick: () => [toggleSound(), redraw()], "aria-label": t.menu.sound, "aria-pressed": !isMuted() };
  return h(
    "div.top",
    null,
    h("button.round", { onclick: openMenu, "aria-label": t.menu.title }, icon("menu")),
    scoreboard(scene),
    h("button.round", mute, icon(isMuted() ? "muted" : "sound")),
  );
}
