// The table of a replay: the live table's score, felt and log, with a player's controls in place of the moves.

/** @import { Screen } from "../shell.js" */
/** @import { Scene } from "../table/scenes.js" */
/** @import { Playback } from "./playback.js" */
import { card, deckOf } from "../art/card.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { replayOf } from "../played.js";
import { hasSheet, openSheet } from "../shell.js";
import { nounsOf } from "../table/dialects.js";
import { felt } from "../table/felt.js";
import { log } from "../table/log.js";
import { prompt, promptBox } from "../table/prompt.js";
import { topRow } from "../table/scoreboard.js";
import { controls, onKey } from "./controls.js";
import { openReview } from "./review.js";
import { openMenu, openShare, playedOn } from "./sheets.js";

/** Safari refuses to change the address many times a second. */
const ADDRESS_MS = 400;

/** The match's terms, or that the latest move was not its player's own. @param {Playback} playback */
function strip({ scene: { hand, company }, reel: { match } }) {
  const last = hand.events.at(-1);
  const made = last?.auto && (last.late ? t.notices.late : t.replay.byDuck)(company.who(last.seat));
  const terms = [
    t.matches.endings[match.ending],
    nounsOf(match.variant).target(match.rules.target),
    match.practice && t.terms.practice,
    match.title,
  ];
  return h(
    "div.strip",
    null,
    h("p.news", { role: "status" }, made),
    !made && [h("b", null, t.matches.replay), h("p.terms", null, terms.filter(Boolean).join(" · "))],
  );
}

/** @param {Scene} scene */
function ownCards({ cards, hand, company }) {
  const faces = cards.map(({ slot, card: code }, index) => {
    const style = { "--offset": index - (cards.length - 1) / 2, "--slot": slot };
    const face = card(code, deckOf(company.room.variant), hand.manilhas);
    return h("div.held", { key: `${hand.number} ${slot}`, style }, face);
  });
  return h("div.hand", { role: "group", "aria-label": t.table.yourCards }, faces);
}

/** @param {Playback} playback */
function dock(playback) {
  const { scene, reel } = playback;
  const said =
    scene.kind === "match" ? { title: t.games[reel.match.variant].name, detail: playedOn(reel.match) } : prompt(scene);
  return h(
    "div.dock",
    null,
    promptBox(scene, said),
    reel.own.length > 0 && [
      ownCards(scene),
      h("button.teal.small.to-review", { id: "review", onclick: () => openReview(playback) }, t.review.title),
    ],
    controls(playback),
  );
}

/** @param {Playback} playback */
function logSoFar({ scene, reel, part }) {
  const hands = reel.match.hands.slice(0, part + Number("ending" in scene.hand));
  const entries = hands.map((hand, index) => ({ hand, players: reel.playersIn(index) }));
  return log(scene, entries);
}

/** @param {Playback} playback */
function board(playback) {
  const { scene, reel } = playback;
  /** @param {string} selector @param {string} label @param {string} picture @param {() => void} onclick */
  const round = (selector, label, picture, onclick) => h(selector, { onclick, "aria-label": label }, icon(picture));
  const openLog = () => openSheet(() => ({ title: t.log.title, body: logSoFar(playback) }));
  return h(
    "main.board.replay",
    { "data-scene": scene.kind, "data-deck": deckOf(reel.match.variant) },
    h("h1.unseen", null, `${t.matches.replay}: ${t.games[reel.match.variant].name}`),
    topRow(scene, () => openMenu(playback)),
    strip(playback),
    felt(scene, {}, [
      round("button.round.to-log", t.log.title, "log", openLog),
      round("button.round.to-talk", t.share.send, "share", () => openShare(playback)),
    ]),
    dock(playback),
    h("section.sidebar", { "aria-label": t.log.title, tabindex: 0 }, h("h2", null, t.log.title), logSoFar(playback)),
  );
}

/** @param {Playback} playback @returns {Screen} */
export function replayScreen(playback) {
  const left = new AbortController();
  let timer = 0;
  // The address follows the moment on screen, so that a reload returns to it.
  const follow = () => {
    if (!hasSheet()) history.replaceState(null, "", replayOf(playback.reel.match.id) + playback.moment);
  };
  addEventListener("keydown", (event) => hasSheet() || onKey(playback, event), { signal: left.signal });
  return {
    view() {
      clearTimeout(timer);
      timer = setTimeout(follow, ADDRESS_MS);
      return board(playback);
    },
    title: () => `${t.matches.replay} · ${t.games[playback.reel.match.variant].name} · Pato`,
    leave() {
      left.abort();
      clearTimeout(timer);
      playback.stop();
    },
  };
}
