// A bot in JavaScript: pato arena 'cmd:node examples/bot.js' random
// It reads one state a line, and writes one of that state's legal actions a line. Notes go to console.error.
const RANKS = ["4", "5", "6", "7", "Q", "J", "K", "A", "2", "3"];

/** For the Brazilian deck. A card that is not shown is the weakest. */
function strength(hand, card) {
  if (hand.manilhas.includes(card)) return 11 + hand.manilhas.indexOf(card);
  return card ? 1 + RANKS.indexOf(card.slice(0, -1)) : 0;
}

function choose({ hand, cards, legal }) {
  const can = (type) => legal.find((action) => action.type === type);
  const [best] = [...cards].sort((a, b) => strength(hand, b.card) - strength(hand, a.card));
  const strong = best && strength(hand, best.card) >= 10;
  if (can("decide")) return { type: "decide", play: strong };
  if (can("accept")) return can(strong ? "accept" : "fold");
  if (can("play")) return (strong && can("truco")) || { type: "play", slot: best.slot };
  return legal[0];
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => console.log(JSON.stringify(choose(JSON.parse(line)))));
});
