// How each of the page's scripts begins. A replay has a script of its own, so that an invite does not load it.

import { byId } from "./dom.js";
import { loadLanguage } from "./language.js";
import { onAddress } from "./shell.js";

/**
 * @param {(served?: DOMStringMap) => void} route Opens the screen that the address names. The first time, it is given
 *   what the server made of that address.
 */
export function start(route) {
  // These addresses are relative, and the browser would look for them again beside each new address of the page.
  for (const link of document.querySelectorAll("link[rel$=icon], link[rel=manifest]")) {
    link.setAttribute("href", /** @type {HTMLLinkElement} */ (link).href);
  }

  // Without this mark, too-old.js explains why the page is empty.
  if ("timeout" in AbortSignal && "showModal" in byId("sheet") && CSS.supports("container-type: size")) {
    document.body.dataset.started = "";
    const open = () => [onAddress(route), route(document.body.dataset)];
    loadLanguage().then(open, () => byId("too-old").removeAttribute("hidden"));
  }
}
