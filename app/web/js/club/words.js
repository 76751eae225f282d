// The texts of tournaments in the reader's language, and refusals put in them.

import { Refusal } from "../api.js";
import { t } from "../language.js";
import { attempt, errorText, toast } from "../shell.js";
import en from "../texts/en-club.js";
import es from "../texts/es-club.js";
import pt from "../texts/pt-club.js";

/** @type {Record<string, typeof en>} */
const TEXTS = { en, es, pt };

export const words = () => TEXTS[t.locale.slice(0, 2)];

/** @param {string} code */
const refusalText = (code) => /** @type {Record<string, string>} */ (words().errors)[code] ?? errorText(code);

/**
 * Like `attempt`, with refusals that speak of a tournament and not of a table.
 * @param {() => Promise<unknown>} task
 * @param {Record<string, string>} [meanings] What a code means for this task.
 */
export function ask(task, meanings = {}) {
  return attempt(() =>
    task().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      toast(meanings[error.code] ?? refusalText(error.code));
    }),
  );
}
