// The parts of the public protocol that the page reads. Types only: no browser loads this file.

/**
 * @typedef {"paulista" | "mineiro" | "simplificado" | "argentino"} VariantName
 * @typedef {"envido" | "real_envido" | "falta_envido"} EnvidoCall
 * @typedef {"play" | "play_face_down" | "truco" | "raise" | "accept" | "fold" | "decide" | "concede" | EnvidoCall} ActionType
 * @typedef {"hello" | "nice" | "oops" | "bluffing" | "leave_it_to_me" | "help" | "hurry" | "good_game"} Phrase
 * @typedef {{type: ActionType, slot?: number, play?: boolean}} Action
 * @typedef {{seat: number, card: string | null}} Play
 * @typedef {{slot: number, card: string | null}} HeldCard
 * @typedef {{seat: number, count: number | null}} Saying
 * @typedef {{winner: number, points: number}} EnvidoResult
 * @typedef {{name: string, bot: boolean, connected: boolean, away: boolean, stand_in?: boolean}} Seat
 * @typedef {{tie_lead: string, iron_hand: string, concede: boolean, target: number}} Rules
 */

/**
 * @typedef {object} HandEvent
 * @property {number} seat
 * @property {ActionType} type
 * @property {string | null} [card]
 * @property {boolean} [play]
 * @property {number} [value]
 * @property {"envido"} [bet]
 * @property {boolean} [auto]
 */

/**
 * @typedef {object} Envido
 * @property {{seat: number, type: EnvidoCall}[]} chain
 * @property {number} accept
 * @property {number} fold
 * @property {Partial<Record<EnvidoCall, number>>} raises
 * @property {Saying[]} said
 * @property {EnvidoResult | null} result
 */

/**
 * What a hand in play and a finished one share.
 * @typedef {object} HandRecord
 * @property {number} number
 * @property {"normal" | "final" | "iron"} kind
 * @property {number} leader
 * @property {string | null} vira
 * @property {string[]} manilhas
 * @property {(number | null)[]} rounds
 * @property {(number | null)[]} takers
 * @property {HandEvent[]} events
 */

/**
 * @typedef {HandRecord & {
 *   value: number, next_value: number | null, concede_value: number | null,
 *   call: {seat: number, value: number} | null, decision: {team: number, play: number, fold: number} | null,
 *   to_play: number, table: Play[], winning: number | null, envido?: Envido | null,
 *   envido_openings?: Partial<Record<EnvidoCall, number>>,
 * }} Hand
 * @typedef {HandRecord & {
 *   winner: number | null, points: number, score: number[],
 *   ending: "rounds" | "void" | "fold" | "declined" | "concede" | "envido",
 *   envido?: EnvidoResult | null, showdown?: {said: Saying[], seat: number, cards: string[]} | null,
 * }} HandResult
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {VariantName} variant
 * @property {"waiting" | "playing" | "finished"} status
 * @property {boolean} practice
 * @property {(Seat | null)[]} seats
 * @property {number} players
 * @property {"when_full" | "by_host"} start
 * @property {number | null} turn_seconds
 * @property {boolean} public
 * @property {Rules} rules
 * @property {boolean} paused
 * @property {number[]} tally
 */

/**
 * @typedef {object} State
 * @property {number} seq
 * @property {number} turn
 * @property {Room} room
 * @property {{score: number[], target: number, winner: number | null} | null} match
 * @property {Hand | null} hand
 * @property {HandResult | null} last_hand
 * @property {number[]} waiting_for
 * @property {number | null} time_left_ms
 * @property {number | null} you
 * @property {HeldCard[]} cards
 * @property {HeldCard[] | null} partner_cards
 * @property {Action[]} legal
 * @property {number | null} [envido_count]
 */

/**
 * @typedef {object} Variant
 * @property {VariantName} name
 * @property {string[][]} order
 * @property {boolean} has_vira
 * @property {string[]} manilhas
 * @property {number[]} ladder
 * @property {number} target
 * @property {number | null} final_at
 * @property {Rules} defaults
 * @property {{tie_lead: string[], iron_hand: string[], concede: boolean[], target: number[]}} options
 */

export {};
