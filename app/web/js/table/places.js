// A finger may already be on its way to a button when that button goes. So its place stays empty for a moment.

import { redraw } from "../shell.js";

export const GRACE_MS = 900;

export class Places {
  /** @type {Map<string, {what: string, clear: boolean}>} */
  #places = new Map();

  /**
   * Whether a place may show its buttons yet. Call it whenever the place is drawn, with or without buttons.
   * @param {string} name
   * @param {string} what Changes whenever its buttons change their meaning, and is empty when there are none.
   */
  offer(name, what) {
    const place = this.#places.get(name) ?? { what, clear: true };
    this.#places.set(name, place);
    if (place.what !== what && place.what && place.clear) {
      place.clear = false;
      setTimeout(() => {
        place.clear = true;
        redraw();
      }, GRACE_MS);
    }
    place.what = what;
    return place.clear;
  }
}
