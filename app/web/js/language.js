// The player's language: the browser's, unless they have chosen another.

import { recall, remember } from "./memory.js";

/** @typedef {typeof import("./texts/en.js").default} Texts */

export const LANGUAGES = { pt: "Português", es: "Español", en: "English" };

/** @type {Record<string, () => Promise<{default: Texts}>>} */
const FILES = {
  pt: () => import("./texts/pt.js"),
  es: () => import("./texts/es.js"),
  en: () => import("./texts/en.js"),
};

/** The texts in use. Importers see it change. @type {Texts} */
export let t;

/** @param {string} code */
async function load(code) {
  t = (await FILES[code]()).default;
  document.documentElement.lang = t.locale;
}

export function loadLanguage() {
  const wanted = [recall("language", ""), ...navigator.languages].map((tag) => tag.split("-")[0].toLowerCase());
  return load(wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en");
}

/** @param {string} code */
export async function chooseLanguage(code) {
  await load(code);
  remember("language", code);
}
