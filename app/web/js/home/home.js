// The first screen: play at once, make a table, or find one.

/** @import { Screen } from "../shell.js" */
import { ROOT } from "../api.js";
import { card } from "../art/card.js";
import { duck, icon } from "../art/figures.js";
import { withBar } from "../bar.js";
import { h } from "../dom.js";
import { openHow } from "../guide/how.js";
import { openRules } from "../guide/rules.js";
import { t } from "../language.js";
import { hasArchive, playedMatches } from "../played.js";
import { attempt } from "../shell.js";
import { chosenGame, gamePicker } from "./games.js";
import { joinForm } from "./join.js";
import { chosenLevel, levelPicker } from "./levels.js";
import { openMatches } from "./matches.js";
import { openNewTable, openOnline } from "./new-table.js";
import { playNow, resumeNewTable } from "./starting.js";
import { openPlaying, ownTables, publicTables } from "./tables.js";

function hero() {
  const fan = [card("7h", "french"), card("Kc", "french"), card("1e", "spanish")];
  return h(
    "div.hero",
    null,
    h("div.mascot", { "aria-hidden": true }, duck(), h("div.fan", null, fan), h("span.cry", null, t.exclaim("Truco"))),
    h("h1", null, t.home.headline),
    h("p", null, t.home.pitch),
  );
}

/** @returns {Screen} */
export function homeScreen() {
  const [own, join, listed] = [ownTables(), joinForm(), publicTables()];
  resumeNewTable();

  function main() {
    const play = { id: "play-now", onclick: () => attempt(() => playNow(chosenGame(), chosenLevel())) };
    const create = { id: "new-table", onclick: openNewTable };
    const online = h("button.teal", { id: "play-online", onclick: openOnline }, t.home.online);
    const watch = h("button.link", { id: "watch-one", onclick: () => attempt(openPlaying) }, t.matches.watchOne);
    const matches = h("button.link", { id: "your-matches", onclick: openMatches }, icon("log"), t.matches.yours);
    return h(
      "main.home",
      null,
      hero(),
      h(
        "div.start",
        null,
        own(),
        gamePicker("game"),
        h(
          "div.buttons",
          null,
          h("button.gold.large", play, t.home.play, h("small", null, t.levels[chosenLevel()].against)),
          h("button.red.large", create, t.home.create, h("small", null, t.home.createWith)),
        ),
        levelPicker(),
      ),
      h(
        "section.panel",
        null,
        h("header", null, h("h2", null, t.home.public), hasArchive && watch),
        online,
        listed.view(),
      ),
      h("section.panel", null, h("h2", null, t.home.invited), join()),
      h(
        "p.more",
        null,
        playedMatches().length > 0 && matches,
        h("button.link", { onclick: () => openRules() }, icon("book"), t.home.learn),
        h("button.link", { onclick: openHow }, icon("hint"), t.guide.how),
        hasArchive && h("a.link", { href: new URL("c", ROOT).href }, icon("star"), t.home.tournaments),
      ),
    );
  }

  return { view: () => withBar(main()), leave: listed.stop };
}
