// The sheet that lists the matches played in this browser.

/** @import { Played } from "../played.js" */
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { pathOf } from "../invite.js";
import { t } from "../language.js";
import { forgetMatch, playedMatches, readOwn, replayOf } from "../played.js";
import { namesOf } from "../room/people.js";
import { go, openSheet, redraw } from "../shell.js";

const MOST_READ = 10;
/** By then its table has expired, so a match that the server does not know is gone. */
const UNFINISHED_MS = 30 * 24 * 3600 * 1000;

/** @param {Played} match */
function row({ id, room, variant, at, result }) {
  const words = t.matches;
  const verdict = result && (result.won === null ? words.noWinner : result.won ? words.won : words.lost);
  const details = [
    t.games[variant].short,
    result && words.endings[result.ending],
    new Date(at).toLocaleString(t.locale, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" }),
    result && words.against(namesOf(result.rivals)),
  ];
  return h(
    "li",
    { key: id },
    h(
      "button.row",
      { onclick: () => (result ? location.assign(replayOf(id)) : go(pathOf(room))), "data-won": result?.won },
      h("b", null, result ? `${verdict} ${result.score.join(" × ")}` : words.unfinished),
      h("small", null, details.filter(Boolean).join(" · ")),
      h("span", null, result ? words.replay : t.home.resume, icon("next")),
    ),
  );
}

/** The page may have been closed before a match ended. */
function readResults() {
  const unfinished = playedMatches().filter(({ result }) => !result);
  for (const { id, room, at } of unfinished.slice(0, MOST_READ)) {
    readOwn(id, room)
      .catch((error) => error.code === "not_found" && Date.now() - at > UNFINISHED_MS && forgetMatch(id))
      .then(redraw);
  }
}

export function openMatches() {
  readResults();
  openSheet(() => {
    const matches = playedMatches();
    const count = (/** @type {boolean} */ won) => matches.filter(({ result }) => result?.won === won).length;
    return {
      title: t.matches.yours,
      body: [
        h("h3", { id: "record" }, t.matches.record(count(true), count(false))),
        h("ul.rows", null, matches.map(row)),
        h("p.aside", null, t.matches.onlyHere),
      ],
    };
  });
}
