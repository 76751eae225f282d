// What this browser remembers of the tournaments that it runs or plays in.

/** @import { TeamEntered } from "../protocol.js" */
import { recall, remember } from "../memory.js";

/**
 * Browsers keep these through upgrades, so a field is never renamed.
 * @typedef {object} ClubKeys
 * @property {string} [title]
 * @property {string} [organiser]
 * @property {string} [player]
 * @property {string} [spare] The player's token that was here before a link was opened, which may be out of date.
 * @property {string} [sentTo] The last table that the player was taken to.
 * @property {Record<string, string | undefined>} [links] The tokens to hand out, by `linkKey`.
 * @property {number} [at]
 */

const KEEP_MS = 60 * 24 * 3600 * 1000;

/** The latest first. @returns {[string, ClubKeys][]} */
export function rememberedClubs() {
  const all = Object.entries(recall("clubs", /** @type {Record<string, ClubKeys>} */ ({})));
  const age = (/** @type {ClubKeys} */ keys) => Date.now() - (keys.at ?? 0);
  return all.filter(([, keys]) => age(keys) < KEEP_MS).sort(([, a], [, b]) => age(a) - age(b));
}

/** @param {string} id @returns {ClubKeys} */
export const clubKeys = (id) => Object.fromEntries(rememberedClubs())[id] ?? {};

/** @param {string} id @param {ClubKeys | null} keys Null forgets the tournament. */
export function keepClub(id, keys) {
  const kept = keys ? { ...clubKeys(id), ...keys, at: Date.now() } : undefined;
  remember("clubs", { ...Object.fromEntries(rememberedClubs()), [id]: kept });
}

/** @param {string} id @param {string} role @param {string} token */
export function adoptLink(id, role, token) {
  if (role === "organiser") return keepClub(id, { organiser: token });
  const { player, spare } = clubKeys(id);
  keepClub(id, { player: token, spare: player === token ? spare : player, sentTo: undefined });
}

/** It holds the name, so that a replaced player's link is not shown. @param {string} team @param {number} index @param {string} name */
export const linkKey = (team, index, name) => `${team} ${index} ${name}`;

/** @param {string} id @param {[key: string, token: string | undefined][]} links */
export const keepLinks = (id, links) =>
  keepClub(id, { links: { ...clubKeys(id).links, ...Object.fromEntries(links) } });

/** @param {TeamEntered} team @returns {[string, string | undefined][]} */
export const linksOf = (team) => team.players.map(({ name, token }, index) => [linkKey(team.id, index, name), token]);
