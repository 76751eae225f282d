// The buttons and keys that move a replay.

/** @import { Playback } from "./playback.js" */
import { h } from "../dom.js";
import { t } from "../language.js";

/** @type {Record<string, (playback: Playback) => unknown>} */
const KEYS = {
  ArrowLeft: (playback) => playback.step(-1),
  ArrowRight: (playback) => playback.step(1),
  ArrowUp: (playback) => playback.rewind(),
  ArrowDown: (playback) => playback.jump(playback.part + 1),
  Home: (playback) => playback.jump(0),
  End: (playback) => playback.jump(playback.reel.end),
  " ": (playback) => playback.toggle(),
};
const PICTURES = { back: "M15 5l-7 7 7 7", forward: "M9 5l7 7-7 7", play: "M8 5v14l11-7z", pause: "M8 5v14M16 5v14" };

/** A key that the focused control has its own use for is left to it. @param {Playback} playback @param {KeyboardEvent} event */
export function onKey(playback, event) {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  const users = key === " " ? "button, select, .sidebar" : "select, .sidebar";
  const isTaken = !isSideways && document.activeElement?.closest(users);
  if (!KEYS[key] || isTaken || ctrlKey || altKey || metaKey || shiftKey) return;
  event.preventDefault();
  KEYS[key](playback);
}

/** Each hand with the score that it left. @param {Playback} playback */
function handPicker(playback) {
  const { reel, part, scene } = playback;
  const { near } = scene.company;
  const hands = reel.match.hands.map(({ number, score }, index) => {
    const name = t.log.hand(number);
    return index === part ? name : `${name} · ${score[near]} × ${score[1 - near]}`;
  });
  const options = [...hands, t.replay.result].map((label, value) =>
    h("option", { value: String(value), selected: value === part }, label),
  );
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const wanted = Number(target.value);
    // It names the hand on screen until the other one has loaded.
    target.value = String(playback.part);
    playback.jump(wanted);
  };
  return h("select", { id: "hands", onchange, "aria-label": t.replay.jump }, options);
}

/** @param {Playback} playback */
export function controls(playback) {
  const { part, index, reel, isPlaying } = playback;
  /** @param {string} selector @param {keyof typeof PICTURES} name @param {string} key @param {boolean} isSpent */
  const button = (selector, name, key, isSpent) =>
    h(
      selector,
      {
        id: name,
        onclick: () => KEYS[key](playback),
        "aria-label": t.replay[name],
        "aria-keyshortcuts": key.trim() || "Space",
        "aria-disabled": isSpent,
      },
      h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PICTURES[name] })),
    );
  const buttons = [
    button("button.plain", "back", "ArrowLeft", part === 0 && index === 0),
    button("button.gold", isPlaying ? "pause" : "play", " ", false),
    button("button.plain", "forward", "ArrowRight", part === reel.end),
  ];
  return h("div.controls", null, reel.end ? [handPicker(playback), buttons] : h("p", null, t.replay.noHands));
}
