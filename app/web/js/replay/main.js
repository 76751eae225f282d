// The script of /m/{id}: the replay of a finished match, or why there is none.

/** @import { View } from "../dom.js" */
/** @import { Screen } from "../shell.js" */
import { loadVariants, Refusal, ROOT, readMatch } from "../api.js";
import { duck } from "../art/figures.js";
import { message } from "../bar.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { hasArchive, readOwn } from "../played.js";
import { errorText, show } from "../shell.js";
import { start } from "../start.js";
import { Playback } from "./playback.js";
import { Reel } from "./reel.js";
import { replayScreen } from "./screen.js";

/** @param {string} code @returns {View} */
function problem(code) {
  const home = h("button.plain", { onclick: () => location.assign(ROOT) }, t.home.back);
  const buttons = [h("button.gold", { onclick: () => location.reload() }, t.replay.retry), home];
  if (!hasArchive) return message(t.replay.missing, t.replay.noArchive, home);
  return message(t.replay.missing, code === "not_found" ? t.replay.missingWhy : errorText(code), buttons);
}

/** @param {string} id @returns {Promise<Screen>} */
async function load(id) {
  const [match] = await Promise.all([readMatch(id), loadVariants()]);
  const playback = new Playback(new Reel(match, await readOwn(match.id, match.room)));
  await playback.open(new URLSearchParams(location.search));
  return replayScreen(playback);
}

start(async ({ refusal } = {}) => {
  show(() => ({ view: () => h("main.message.late", null, duck(), h("h1", null, t.replay.loading)) }));
  try {
    if (refusal) throw new Refusal(refusal);
    // A slash or a sentence's full stop may have stuck to the link.
    const pasted = decodeURIComponent(location.pathname.slice(`${ROOT.pathname}m/`.length));
    const screen = await load(pasted.replace(/[^a-z0-9]/gi, ""));
    show(() => screen);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show(() => ({ view: () => problem(error.code) }));
  }
});
