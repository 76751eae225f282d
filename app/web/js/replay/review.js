// The Duck's review of the viewer's own moves: the chance of the match hand by hand, and where it would have differed.

/** @import { Moment, ReviewedHand } from "../protocol.js" */
/** @import { Playback } from "./playback.js" */
import { Refusal, readReview } from "../api.js";
import { hintWords, moveWords } from "../coach.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { playedMatches } from "../played.js";
import { closeSheet, errorText, openSheet, redraw } from "../shell.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 312, 12, 104];
const MOST_LABELS = 10;

/** Asked for once, and again after a failure. @type {{hands?: ReviewedHand[], error?: string} | null} */
let review = null;

/** Whoever left a match and came back played it with two tokens. @param {string} id */
async function load(id) {
  review = {};
  const tokens = playedMatches().find((match) => match.id === id)?.tokens ?? [];
  const replies = await Promise.allSettled(tokens.map((token) => readReview(id, token)));
  const errors = replies.flatMap((reply) => (reply.status === "rejected" ? reply.reason : []));
  const error = errors.find((each) => !(each instanceof Refusal && each.code === "bad_token"));
  if (error && !(error instanceof Refusal)) throw error;
  const hands = replies.flatMap((reply) => (reply.status === "fulfilled" ? reply.value.hands : []));
  review = error ? { error: error.code } : { hands: hands.sort((a, b) => a.number - b.number) };
  redraw();
}

/** The last point is the result, if the match was played out. @param {Playback} playback @param {ReviewedHand[]} hands */
function chart({ reel: { match, own } }, hands) {
  const points = hands.map(({ number, chance, moments }) => ({ label: String(number), chance, moments }));
  if (match.ending === "played" && hands.at(-1)?.number === match.hands.at(-1)?.number)
    points.push({ label: t.review.end, chance: Number(match.winner === Number(own[0].you) % 2), moments: [] });
  const x = (/** @type {number} */ index) => LEFT + 8 + ((RIGHT - LEFT - 16) * index) / Math.max(1, points.length - 1);
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const every = Math.ceil(points.length / MOST_LABELS);
  const said = points.map(({ label, chance }) => `${label}: ${Math.round(100 * chance)}%`).join(", ");
  return h(
    "svg.chart",
    { viewBox: "0 0 320 128", role: "img", "aria-label": `${t.review.chart}. ${said}` },
    [0, 0.5, 1].map((level) => [
      h("path.level", { d: `M${LEFT} ${y(level)}H${RIGHT}` }),
      h("text", { x: LEFT - 4, y: y(level) + 3, "text-anchor": "end" }, `${100 * level}%`),
    ]),
    h("path.line", { d: `M${points.map(({ chance }, index) => `${x(index)} ${y(chance)}`).join("L")}` }),
    points.map(({ label, chance, moments }, index) => [
      h("circle", { cx: x(index), cy: y(chance), r: moments.length ? 4.5 : 2.5, "data-marked": moments.length > 0 }),
      (points.length - 1 - index) % every === 0 && h("text", { x: x(index), y: 120, "text-anchor": "middle" }, label),
    ]),
  );
}

/** @param {Playback} playback @param {number} number The hand's. @param {Moment} moment */
function row(playback, number, { move, played, advice }) {
  const { variant, hands } = playback.reel.match;
  const part = hands.findIndex((hand) => hand.number === number);
  const { manilhas } = hands[part];
  const words = hintWords(advice, variant, manilhas);
  const onclick = () => [closeSheet(), playback.visit(part, move)];
  return h(
    "button.row.moment",
    { onclick },
    h("b", null, t.log.hand(number)),
    h("small", null, t.review.yours(moveWords(played, variant, manilhas))),
    h("small", null, h("strong", null, t.review.ducks(words.move)), " ", words.why),
  );
}

/** @param {Playback} playback */
function body(playback) {
  if (review?.error) {
    const retry = () => [load(playback.reel.match.id), redraw()];
    return [h("p", null, errorText(review.error)), h("button.gold", { onclick: retry }, t.replay.retry)];
  }
  const hands = review?.hands;
  if (!hands?.length) return h("p", { role: "status" }, hands ? t.replay.noHands : t.review.loading);
  const rows = hands.flatMap(({ number, moments }) => moments.map((moment) => row(playback, number, moment)));
  return [
    h("h3", null, t.review.chart),
    h("div", null, chart(playback, hands)),
    h("h3", null, rows.length ? t.review.moments : t.review.none),
    h("div.rows", null, rows),
    h("p.aside", null, t.review.fair),
  ];
}

/** @param {Playback} playback */
export function openReview(playback) {
  if (playback.isPlaying) playback.toggle();
  if (!review || review.error) load(playback.reel.match.id);
  openSheet(() => ({ title: t.review.title, body: body(playback) }));
}
