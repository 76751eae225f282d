// The toy game that both peers run: four seats play three cards each in turn, and the highest card takes a round.
// A view has the fields of a Truco table, so that it costs about as much to send, but almost no rules stand behind it.

const DECK = [..."4567QJKA23"].flatMap((rank) => [..."dshc"].map((suit) => rank + suit));
const STRENGTH = Object.fromEntries(DECK.map((card, index) => [card, index]));
const SEATS = [0, 1, 2, 3];

function deal(number) {
  const deck = [...DECK];
  const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1)[0];
  const cards = SEATS.map(() => [0, 1, 2].map((slot) => ({ slot, card: draw() })));
  const hand = { number, kind: "normal", leader: 0, vira: draw(), manilhas: DECK.slice(-4), value: 1, call: null };
  return { cards, hand: { ...hand, rounds: [], table: [], events: [] } };
}

function start() {
  const seats = SEATS.map((seat) => ({ name: `Seat ${seat}`, bot: false, connected: true, away: false }));
  const room = { id: "K7QM2XWD", variant: "toy", status: "playing", practice: false, seats };
  return { turn: 0, room, match: { score: [0, 0], target: 12, winner: null }, last_hand: null, ...deal(1) };
}

// Changes the game in place, and returns whether the play was legal.
function play(game, seat, slot) {
  const index = game.cards[seat].findIndex((held) => held.slot === slot);
  if (seat !== game.turn % 4 || index < 0) return false;
  const { hand, match } = game;
  const [{ card }] = game.cards[seat].splice(index, 1);
  game.turn += 1;
  hand.table.push({ seat, card });
  hand.events.push({ seat, type: "play", card });
  if (hand.table.length === 4) {
    hand.rounds.push(hand.table.reduce((best, next) => (STRENGTH[next.card] > STRENGTH[best.card] ? next : best)).seat % 2);
    hand.table = [];
  }
  if (hand.rounds.length === 3) {
    const winner = hand.rounds[0] + hand.rounds[1] + hand.rounds[2] > 1 ? 1 : 0;
    match.score[winner] = (match.score[winner] + 1) % match.target;
    game.last_hand = { number: hand.number, rounds: hand.rounds, winner, points: 1, events: hand.events };
    Object.assign(game, deal(hand.number + 1));
  }
  return true;
}

function view(game, seat) {
  const { turn, room, match, hand, last_hand } = game;
  const cards = game.cards[seat] ?? [];
  const legal = seat === turn % 4 ? cards.map(({ slot }) => ({ type: "play", slot })) : [];
  return {
    type: "state", seq: turn, turn, room, match, hand, last_hand, waiting_for: [turn % 4], time_left_ms: 30000,
    you: seat, cards, partner_cards: null, legal,
  };
}

module.exports = { start, play, view };
