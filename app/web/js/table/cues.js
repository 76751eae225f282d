// What goes with a new scene besides the picture: its sound, its words for a screen reader, and the focus.

/** @import { Visit } from "../room/visit.js" */
/** @import { Asked } from "./prompt.js" */
/** @import { Scene } from "./scenes.js" */
import { cardName, deckOf } from "../art/card.js";
import { t } from "../language.js";
import { announce } from "../shell.js";
import { sound } from "../sound.js";
import { dialectOf } from "./dialects.js";
import { isPlay } from "./events.js";
import { deferral, prompt } from "./prompt.js";
import { resultOf } from "./scenes.js";
import { cry, isCall } from "./words.js";

/** @param {Scene} scene */
const isDeal = (scene) => scene.kind === "live" && scene.hand.events.length === 0;

/** A call is both the news and the prompt's title, and is said once. @param {string[]} lines */
const sentences = (lines) =>
  lines
    .filter((line, index) => line && line !== lines[index - 1])
    .map((line) => (/[.!?…]$/.test(line) ? line : `${line}.`))
    .join(" ");

/** @param {Asked} asked @param {Scene} scene */
function speak(asked, scene) {
  const { company, hand, cards } = scene;
  const { variant } = company.room;
  const name = (/** @type {string | null} */ code) => cardName(code, deckOf(variant), hand.manilhas, variant);
  const lines = scene.news.map((event) => {
    const what = isPlay(event) ? name(event.card ?? null) : cry(variant, hand, event);
    return `${company.name(event.seat)}: ${what}`;
  });
  if (isDeal(scene)) {
    lines.push(t.log.hand(hand.number), hand.vira ? `${dialectOf(variant).vira}: ${name(hand.vira)}` : "");
    if (cards.length) lines.push(`${t.table.yourCards}: ${cards.map(({ card }) => name(card)).join("; ")}`);
  }
  if (scene.kind !== "live" || asked.legal.length) {
    const { caller, title, detail } = prompt(scene, asked);
    lines.push(caller ? `${caller}: ${title}` : title, detail ?? "");
  }
  const score = scene.kind === "hand" ? (resultOf(scene)?.score ?? []) : [];
  lines.push(...score.map((points, team) => `${company.team(team)} ${points}`));
  if (lines.length) announce(sentences(lines));
}

/** @param {Asked} asked @param {Scene} scene */
function play(asked, scene) {
  const last = scene.news.at(-1);
  if (last) sound(isCall(last) ? "quack" : isPlay(last) ? "card" : "talk");
  else if (isDeal(scene)) sound("deal");
  const winner = (scene.kind === "match" ? scene.state.match : resultOf(scene))?.winner ?? null;
  if (winner === null) return asked.legal.length && sound("turn");
  sound(scene.company.isMine(winner) === false ? "lost" : scene.kind === "match" ? "match" : "won");
}

/** @param {Asked} asked @param {Scene} scene */
export function perform(asked, scene) {
  speak(asked, scene);
  play(asked, scene);
  // The button that had the focus is gone. From the prompt, Tab reaches the new ones and a stray Enter does nothing.
  if (document.activeElement === document.body) document.getElementById("prompt")?.focus({ preventScroll: true });
}

/** A question was left to a partner, which is no move and so makes no scene. @param {Visit} visit */
export function tellDeferral({ director: { scene }, legal }) {
  const news = scene && legal.length > 0 && deferral(scene);
  if (!news) return;
  announce(news);
  sound("talk");
}
