// The choice of game, with each explained in a line. The likeliest three come first, and the rest are a tap away.

/** @import { VariantName } from "../protocol.js" */
import { card, deckOf } from "../art/card.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { redraw } from "../shell.js";

/** The card that stands for each game. @type {Record<VariantName, string>} */
const EMBLEMS = { paulista: "Kh", mineiro: "4c", gaucho: "1b", argentino: "1e", uruguayo: "2o", simplificado: "Ad" };
export const GAMES = /** @type {VariantName[]} */ (Object.keys(EMBLEMS));
/** @type {Record<string, VariantName[]>} */
const BY_REGION = { AR: ["argentino"], UY: ["uruguayo"], BR: ["paulista", "mineiro"] };
/** Many phones in Uruguay are set to another country's Spanish. */
const IN_URUGUAY = Intl.DateTimeFormat().resolvedOptions().timeZone === "America/Montevideo";
const SHOWN = 3;
let showsAll = false;

/** Every game: first those of the browser's region, then those of the player's language. */
function byLikelihood() {
  const region = IN_URUGUAY ? "UY" : navigator.language.split("-").at(-1);
  const likely = [...(BY_REGION[region ?? ""] ?? []), .../** @type {VariantName[]} */ (t.firstGames)];
  return [...new Set([...likely, ...GAMES])];
}

/** The last one chosen, or else the likeliest. */
export function chosenGame() {
  const game = /** @type {VariantName} */ (recall("game", ""));
  return GAMES.includes(game) ? game : byLikelihood()[0];
}

/** @param {string} name @param {VariantName} game */
function option(name, game) {
  const onchange = () => [remember("game", game), redraw()];
  return h(
    "label.game",
    { key: game },
    h("input", { type: "radio", name, value: game, checked: game === chosenGame(), onchange }),
    h("span.emblem", { "aria-hidden": true }, card(EMBLEMS[game], deckOf(game))),
    h("b", null, t.games[game].short),
    h("small", null, t.games[game].line),
  );
}

/** @param {VariantName[]} hidden */
function moreGames(hidden) {
  /** @param {{currentTarget: HTMLElement}} event */
  const onclick = ({ currentTarget: { parentElement } }) => {
    showsAll = true;
    redraw();
    parentElement?.querySelectorAll("input")[SHOWN].focus();
  };
  return h(
    "button.game.more-games",
    { type: "button", onclick },
    h("span.emblem", null, icon("plus")),
    h("b", null, t.home.moreGames),
    h("small", null, hidden.map((game) => t.games[game].short).join(", ")),
  );
}

/** What the player chose last time stays in view, wherever it ranks. */
const remembered = /** @type {VariantName} */ (recall("game", ""));

/** @param {string} name Tells one group of radio buttons from another. */
export function gamePicker(name) {
  const ranked = byLikelihood();
  const kept = showsAll ? remembered : chosenGame();
  if (ranked.indexOf(kept) >= SHOWN) ranked.splice(SHOWN - 1, 0, ...ranked.splice(ranked.indexOf(kept), 1));
  const options = ranked.slice(0, showsAll ? undefined : SHOWN).map((game) => option(name, game));
  return h(
    "fieldset.games",
    null,
    h("legend.unseen", null, t.home.game),
    options,
    !showsAll && moreGames(ranked.slice(SHOWN)),
  );
}
