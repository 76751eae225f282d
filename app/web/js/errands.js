// Requests whose reply holds a token. Each is remembered with its key until it is answered, so that sending it again,
// even after a reload, gets the same seat and not a second one.

import { isUnsettled, randomId } from "./api.js";
import { recall, remember } from "./memory.js";

/** @template T @typedef {{wish: T, key: string, at: number}} Errand */

/** A little less than the server remembers a key. */
const KEPT_MS = 14 * 60_000;

/** @returns {Record<string, Errand<any>>} */
function all() {
  const errands = Object.entries(recall("errands", /** @type {Record<string, Errand<any>>} */ ({})));
  return Object.fromEntries(errands.filter(([, errand]) => errand && Date.now() - errand.at < KEPT_MS));
}

/** @param {string} name @returns {Errand<any> | undefined} */
export const unanswered = (name) => all()[name];

/**
 * @template T, R
 * @param {string} name One errand is kept under each name.
 * @param {T} wish What is asked for. The same wish as the unanswered one is sent with the same key.
 * @param {(wish: T, key: string) => Promise<R>} run Sends it, and stores the tokens of the reply.
 */
export async function errand(name, wish, run) {
  const before = unanswered(name);
  const isSame = before && JSON.stringify(before.wish) === JSON.stringify(wish);
  const sent = isSame ? before : { wish, key: randomId(), at: Date.now() };
  const settle = () => remember("errands", { ...all(), [name]: undefined });
  remember("errands", { ...all(), [name]: sent });
  try {
    const result = await run(wish, sent.key);
    settle();
    return result;
  } catch (error) {
    if (!isUnsettled(error)) settle();
    throw error;
  }
}
