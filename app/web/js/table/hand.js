// The player's own cards.

/** @import { Visit } from "../room/visit.js" */
/** @import { Scene } from "./scenes.js" */
import { card, deckOf } from "../art/card.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { signalPad } from "./signalling.js";

/** @param {Visit} visit @param {number} slot */
function playOf(visit, slot) {
  const type = visit.armed === "play_face_down" ? visit.armed : "play";
  return visit.legal.find((action) => action.type === type && action.slot === slot);
}

/** @param {Visit} visit @param {number} slot */
export function playSlot(visit, slot) {
  const action = playOf(visit, slot);
  if (action) visit.act(action);
  else if (!visit.legal.length) visit.skip();
}

/** @param {Visit} visit @param {Scene} scene */
export function hand(visit, scene) {
  const {
    cards,
    hand: { manilhas, number },
    state,
  } = scene;
  const deck = deckOf(state.room.variant);
  const hiding = visit.armed === "play_face_down";
  const buttons = cards.map(({ slot, card: code }, index) => {
    const playable = Boolean(playOf(visit, slot));
    const advised = visit.hint?.action.slot === slot;
    return h(
      "button.held",
      {
        key: `${number} ${slot}`,
        onclick: () => playSlot(visit, slot),
        style: { "--offset": index - (cards.length - 1) / 2, "--slot": slot },
        "aria-disabled": !(playable && visit.canAct),
        "aria-keyshortcuts": index + 1,
        "data-slot": slot,
        "data-playable": playable,
        "data-sent": visit.connection?.pending?.action.slot === slot,
      },
      card(code, deck, manilhas),
      !code && h("span.unseen", null, index + 1),
      hiding && h("span.veil", null, icon("hidden"), h("span.unseen", null, t.actions.faceDown)),
      advised && h("span.tag", null, icon("hint"), t.hints.advised),
      playable && h("kbd", { "aria-hidden": true }, index + 1),
    );
  });
  return h("div.hand", { role: "group", "aria-label": t.table.yourCards }, buttons, signalPad(visit, scene));
}
