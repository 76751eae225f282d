// The choice of game, with each explained in a line.

/** @import { VariantName } from "../protocol.js" */
import { card, deckOf } from "../art/card.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { redraw } from "../shell.js";

/** The card that stands for each game. @type {Record<VariantName, string>} */
const EMBLEMS = { paulista: "Kh", mineiro: "4c", simplificado: "Ad", argentino: "1e" };
export const GAMES = /** @type {VariantName[]} */ (Object.keys(EMBLEMS));

/** The last one chosen. At first, the one that speakers of the player's language are likeliest to want. */
export function chosenGame() {
  const game = /** @type {VariantName} */ (recall("game", ""));
  return GAMES.includes(game) ? game : /** @type {VariantName} */ (t.firstGame);
}

/** @param {string} name Tells one group of radio buttons from another. */
export function gamePicker(name) {
  const options = GAMES.map((game) => {
    const onchange = () => [remember("game", game), redraw()];
    return h(
      "label.game",
      null,
      h("input", { type: "radio", name, value: game, checked: game === chosenGame(), onchange }),
      h("span.emblem", { "aria-hidden": true }, card(EMBLEMS[game], deckOf(game))),
      h("b", null, t.games[game].short),
      h("small", null, t.games[game].line),
    );
  });
  return h("fieldset.games", null, h("legend.unseen", null, t.home.game), options);
}
