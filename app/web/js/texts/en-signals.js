// Signals between partners, in English. In a sentence, `who` is null for the player.

/** @typedef {(name: string) => string} Named */
/** @typedef {(who: string, meaning: string) => string} Told */

export default {
  title: "Signals",
  /** What each says of a hand, in full and as a tag. A card of the Spanish deck has its picture for a tag. */
  meanings: {
    zap: ["The zap", "Zap"],
    copas: ["The copas", "Copas"],
    espadao: ["The espadão", "Espadão"],
    pica_fumo: ["The pica-fumo", "Pica-fumo"],
    ancho_espadas: ["1 of swords"],
    ancho_bastos: ["1 of clubs"],
    siete_espadas: ["7 of swords"],
    siete_oros: ["7 of coins"],
    pieza_2: ["Pieza 2"],
    pieza_4: ["Pieza 4"],
    pieza_5: ["Pieza 5"],
    pieza_11: ["The perico", "Perico"],
    pieza_10: ["The perica", "Perica"],
    three: ["A three", "A 3"],
    two: ["A two", "A 2"],
    envido: ["27 or more for envido", "Envido"],
    nothing: ["Nothing good", "Nothing"],
  },
  gestures: {
    rest: "a straight face",
    wink: "a wink",
    winkRight: "a right wink",
    winkLeft: "a left wink",
    brows: "raised eyebrows",
    shut: "eyes shut",
    nose: "a wrinkled nose",
    mouthRight: "mouth to the right",
    mouthLeft: "mouth to the left",
    open: "an open mouth",
    kiss: "a kiss",
    bite: "a bitten lip",
    tongue: "the tip of the tongue",
    lick: "a licked lip",
    cheek: "tongue in the cheek",
    fingers: "two fingers",
    shoulder: "one shoulder lifted",
  },
  make: /** @type {Named} */ (meaning) => `Signal: ${meaning}`,
  truths: "True of your cards",
  lies: "Or tell a lie",
  left: (/** @type {number} */ count) =>
    count ? `You have ${count} left in this hand.` : "You have none left in this hand.",
  made: (/** @type {string | null} */ who, /** @type {string} */ meaning) =>
    `${who ? `${who} signals` : "You signal"}: ${meaning}`,
  caught: "Caught!",
  caughtFrom: /** @type {Told} */ (who, meaning) => `You caught a signal from ${who}: ${meaning}`,
  unread: (/** @type {number} */ count) => (count > 1 ? `made ${count} signals` : "made a signal"),
  inLog: { own: "signal", caught: "caught" },
  /** By the table's setting: the choice, a line that explains it, and its tag. */
  modes: {
    risky: {
      label: "Can be caught",
      line: "Partners signal their cards to each other. Each opponent catches one signal in five.",
      tag: "With signals",
    },
    private: {
      label: "Secret",
      line: "Partners signal their cards, and opponents never catch one.",
      tag: "Secret signals",
    },
    off: { label: "None", line: "Partners cannot signal at this table.", tag: "" },
  },
  guide: [
    "Partners tell each other what they hold, with their faces. Tap a face beside your cards at any moment of a hand, up to four times. You may lie; a Duck never does.",
    "Everyone sees that you made a signal, but not which. There are none one against one, or when you cannot see your own cards.",
  ],
  defer: {
    label: "Leave it",
    toWhom: "to my partner",
    done: /** @type {Named} */ (names) => `You left it to ${names}`,
    byPartner: /** @type {Named} */ (name) => `${name} leaves it to you`,
  },
};
