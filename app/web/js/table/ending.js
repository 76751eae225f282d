// The end of a match: who won, the tally, and the way to the next one.

/** @import { Company } from "../room/company.js" */
/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { duck } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { canStart, start } from "../room/seating.js";
import { newTableButton, waiting } from "../room/waiting.js";
import { attempt, go, redraw } from "../shell.js";
import { matchResult } from "./words.js";

/** @param {Company} company @param {Scene} scene */
export function ending(company, { state }) {
  const winner = state.match?.winner ?? 0;
  const won = company.isMine(winner) !== false;
  const confetti = Array.from({ length: won ? 24 : 0 }, (_, index) => h("i", { style: { "--index": index } }));
  return [
    h("div.confetti", null, confetti),
    h(
      "div.ending",
      { "data-tone": company.tone(winner) },
      duck(won ? ["duck-wink", "hat-crown"] : ["duck-sly"]),
      h("h2", null, matchResult(company, winner)),
    ),
  ];
}

/** @param {Visit} visit */
export function afterMatch(visit) {
  const { company } = visit;
  const { room, you, near, hasFreeSeat } = company;
  const waits = you !== null && !canStart(visit);
  const seatsLabel = waits ? t.ending.invite : you === null && hasFreeSeat ? t.ending.join : t.ending.seats;
  const rematch = { id: "rematch", onclick: () => attempt(() => start(visit)) };
  const toSeats = () => {
    visit.inLobby = true;
    redraw();
  };
  const tally = [near, 1 - near].map((team) =>
    h("span", { "data-tone": company.tone(team) }, h("b", null, room.tally[team]), h("bdi", null, company.team(team))),
  );
  return h(
    "div.after",
    null,
    h("p.aside", { id: "prompt", tabindex: -1 }, t.ending.tally),
    h("p.tally", null, tally),
    canStart(visit) ? h("button.gold.large", rematch, t.ending.rematch) : waits && waiting(company),
    h(
      "div.buttons",
      null,
      h("button.plain.small", { onclick: toSeats }, seatsLabel),
      waits && newTableButton(),
      h("button.plain.small", { onclick: () => go("") }, t.home.back),
    ),
  );
}
