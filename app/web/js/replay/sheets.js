// What opens over a replay: its menu, and its links.

/** @import { MatchRecord } from "../protocol.js" */
/** @import { Playback } from "./playback.js" */
import { ROOT } from "../api.js";
import { icon } from "../art/figures.js";
import { languageSwitch } from "../bar.js";
import { h } from "../dom.js";
import { openRules } from "../guide/rules.js";
import { t } from "../language.js";
import { shareLink } from "../room/share.js";
import { houseRules } from "../room/terms.js";
import { openSheet } from "../shell.js";

/** @param {MatchRecord} match */
export const playedOn = (match) =>
  new Date(match.ended_at).toLocaleString(t.locale, { dateStyle: "long", timeStyle: "short" });

/** @param {string} url @param {string} label */
const link = (url, label) => shareLink(url, label, { above: h("h3", null, label) });

/** @param {Playback} playback */
export function openShare(playback) {
  if (playback.isPlaying) playback.toggle();
  const [url, { moment }] = [`${document.body.dataset.base}/m/${playback.reel.match.id}`, playback];
  openSheet(() => ({
    title: t.share.send,
    body: [
      link(url, t.replay.wholeMatch),
      moment && link(url + moment, t.replay.thisMoment),
      h("p.aside", null, t.replay.staysSecret),
    ],
  }));
}

/** @param {Playback} playback */
export function openMenu(playback) {
  const [{ match }, { room }] = [playback.reel, playback.scene.state];
  openSheet(() => {
    const facts = [playedOn(match), t.terms.target(match.rules.target), ...houseRules(room)];
    const tags = facts.map((fact) => h("li", null, fact));
    return {
      title: t.games[match.variant].name,
      body: [
        h("ul.tags", null, tags),
        h(
          "div.menu",
          null,
          h("button.plain", { onclick: () => openRules(room) }, icon("book"), t.guide.rules),
          h("button.plain", { onclick: () => openShare(playback) }, icon("share"), t.share.send),
          languageSwitch(),
          h("button.plain", { onclick: () => location.assign(ROOT) }, icon("leave"), t.home.back),
        ),
        h("p.aside.keys", null, t.replay.keys),
      ],
    };
  });
}
