// The rules and "How it works", in English. A section is its title and then its paragraphs.

export default {
  rules: "Rules",
  how: "How it works",
  steps: [
    ["Create a table", "Pick a game and type your name. There is no account and nothing to install."],
    [
      "Send the link",
      "Paste it in a chat, show the QR code or read out the code. Friends give a name and pick a seat.",
    ],
    ["Start", "Partners sit opposite each other. Ducks take any empty seat, and whoever comes late can watch."],
  ],
  duck: [
    "Who is the Duck?",
    "The house player. It sees only its own cards and the table, as you do, and it bluffs. When it is your partner, it leaves the answers to you.",
  ],
  notes: [
    [
      "If you drop out",
      "Open the link again in the same browser and you are back in your seat. When your clock runs out a move is made for you, and while you are away the Duck covers for you.",
    ],
    ["With a keyboard", "The keys 1, 2 and 3 play your cards. Tab and Enter reach everything else."],
  ],
  strongestFirst: "From strongest to weakest",
  manilhasInOrder: "The manilhas, strongest first",
  noCall: "No call",
  goal: (/** @type {number} */ target, /** @type {number} */ cards) => [
    "The goal",
    `Two teams race to ${target} points, with a deck of ${cards} cards. Partners sit opposite each other, or you play one against one.`,
    "In each hand you get three cards. Everyone plays one card a round; the strongest takes the round, and its owner leads the next. Two rounds win the hand.",
  ],
  order: ["Which card wins", "Suits do not matter here: two cards of one rank are equal."],
  vira: [
    "The vira and the manilhas",
    "One card, the vira, is turned up for each hand. The four cards of the next rank up are the manilhas, and they beat everything else. After the 3, the order starts again from the weakest rank.",
    "Manilhas never tie: clubs beat hearts, then spades, then diamonds. If the vira is a jack, the kings are the manilhas:",
  ],
  fixed: ["The manilhas", "Four cards, always the same, beat everything else and never tie."],
  ties: [
    "Ties",
    "If the best cards of the two teams are equal, the round is tied. After a tie in the first round, the next round that is won takes the hand. A later tie gives the hand to whoever won the first round. With three ties, nobody scores.",
  ],
  calls: [
    "Truco!",
    "On your turn, before you play, you may call to raise what the hand is worth. Either opponent answers for the team: accept and play for more, fold and give up what it was worth before the call, or raise again.",
    "A team cannot call twice in a row. You do not need good cards to call: you need them to believe it.",
  ],
  faceDown: [
    "Playing face-down",
    "From the second round on you may play a card face-down. It loses to any open card, and nobody ever learns what it was.",
  ],
  final: (/** @type {number} */ score, /** @type {number} */ play, /** @type {number} */ fold) =>
    `When one team has ${score} points, its players see each other's cards and choose: play the hand for ${play}, or give the others ${fold}. Nobody may call truco.`,
  iron: (/** @type {number} */ score, /** @type {number} */ value) =>
    `When both teams have ${score}, the hand is played blind: nobody sees any card until it lands. It is worth ${value}, there are no calls, and it decides the match.`,
  spanishOrder: [
    "Which card wins",
    "The top four stand alone: the 1 of swords, the 1 of clubs, the 7 of swords and the 7 of coins. Below them, cards of one number are equal, whatever their suit.",
  ],
  pardas: [
    "Ties",
    "After a tie (parda) in the first round, the next round that is won takes the hand. A later tie gives the hand to whoever won the first round. Three ties go to the team of the mano, the player who led.",
  ],
  cantos: [
    "¡Truco!",
    "On your turn, before you play, you may call to raise what the hand is worth. The other team says quiero and plays for more, says no quiero and gives up what it was worth before, or raises again. A team cannot call twice in a row.",
  ],
  envido: [
    "Envido",
    "A side bet on who has the best count. Two cards of one suit count 20 plus their numbers; 10, 11 and 12 count nothing. With no pair, your best single card is your count. Equal counts go to whoever is nearest the mano.",
  ],
  envidoCalls: [
    "Calling envido",
    "Call it in the first round, before you have played and before a truco is accepted. You may also call it in answer to a truco, and then it is settled first.",
    "Envido adds 2 and can be said twice; real envido adds 3; falta envido is for all that the leading team still needs. Refusing gives the callers what stood before the last call, or 1. The hand then goes on.",
  ],
  mazo: [
    "Going to the mazo",
    "On your turn you may throw in your cards and give up what the hand is worth. While you could still have called envido, that costs one point more.",
  ],
};
