// The matches that this browser has played. Each keeps its tokens, which show the player's own cards in its replay
// long after the seat and the table have gone.

/** @import { MatchRecord, State, VariantName } from "./protocol.js" */
import { ROOT, readMatch } from "./api.js";
import { keysOf, recall, remember } from "./memory.js";
import { Company } from "./table/company.js";

/**
 * @typedef {object} Result
 * @property {MatchRecord["ending"]} ending
 * @property {boolean | null} won Null when nobody did.
 * @property {number[]} score The player's own team first.
 * @property {import("./names.js").Someone[]} rivals
 */
/**
 * Browsers keep these through upgrades, so a field is never renamed. Whoever leaves a match and joins it again has
 * two tokens.
 * @typedef {{id: string, room: string, variant: VariantName, at: number, tokens: string[], result?: Result}} Played
 */

const MOST_MATCHES = 200;
const MOST_TOKENS = 3;

export const hasArchive = Boolean(document.body.dataset.archive);

/** @param {string} id */
export const replayOf = (id) => new URL(`m/${id}`, ROOT);

/** The latest first. */
export const playedMatches = () => (hasArchive ? recall("matches", /** @type {Played[]} */ ([])) : []);

/** @param {string} id */
export function forgetMatch(id) {
  const others = playedMatches().filter((match) => match.id !== id);
  remember("matches", others);
}

/** @param {Omit<Played, "tokens">} match @param {string} token */
function keep(match, token) {
  const all = playedMatches();
  const known = all.find(({ id }) => id === match.id);
  if (known?.tokens.includes(token) && (known.result || !match.result)) return;
  const tokens = [...new Set([token, ...(known?.tokens ?? [])])].slice(0, MOST_TOKENS);
  const kept = [{ ...match, at: known?.at ?? match.at, tokens }, ...all.filter((other) => other !== known)];
  remember("matches", kept.sort((a, b) => b.at - a.at).slice(0, MOST_MATCHES));
}

/**
 * @param {number} seat
 * @param {Pick<MatchRecord, "ending" | "winner" | "score"> & {seats: Company["players"]}} match
 * @returns {Result}
 */
function resultFor(seat, { ending, winner, score, seats }) {
  const team = seat % 2;
  const rivals = seats.flatMap((one, number) =>
    one && number % 2 !== team ? { name: one.name, bot: one.bot, namesake: one.namesake } : [],
  );
  return { ending, won: winner === null ? null : winner === team, score: [score[team], score[1 - team]], rivals };
}

/** Called for each frame. After a match, the seat that counts is the one that was dealt. @param {State} state @param {string} token */
export function noteMatch(state, token) {
  const [{ room, match }, { you, players }] = [state, Company.dealtIn(state)];
  if (!hasArchive || !room.match_id || !match || you === null) return;
  const result = room.ending ? resultFor(you, { ...match, ending: room.ending, seats: players }) : undefined;
  keep({ id: room.match_id, room: room.id, variant: room.variant, at: Date.now(), result }, token);
}

/**
 * The match as each of this browser's tokens that played it reads it, the latest token first.
 * One that was played while the page was closed is tried with the tokens of its table.
 * @param {string} id @param {string} room
 */
export async function readOwn(id, room) {
  const atTable = playedMatches().filter((match) => match.room === room);
  const guesses = [keysOf(room).token ?? [], atTable.map(({ tokens }) => tokens)].flat(2);
  const tokens = atTable.find((match) => match.id === id)?.tokens ?? [...new Set(guesses)].slice(0, MOST_TOKENS);
  const records = await Promise.all(tokens.map((token) => readMatch(id, token)));
  return records.filter((record, index) => {
    if (record.you === null) return false;
    const result = resultFor(record.you, record);
    keep({ id, room, variant: record.variant, at: Date.parse(record.started_at), result }, tokens[index]);
    return true;
  });
}
