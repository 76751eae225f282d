// The page beyond its own borders: the screen that stays lit, and the tab's icon.

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const USUAL_ICON = icon.href;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** @param {boolean} isTurn */
export function markTab(isTurn) {
  const href = isTurn ? new URL("icon-turn.svg", USUAL_ICON).href : USUAL_ICON;
  if (icon.getAttribute("href") !== href) icon.setAttribute("href", href);
}

/**
 * A browser takes the lock away from a hidden tab, so call this whenever the tab is hidden or shown.
 * It gives none on plain http, and may refuse one to save the battery.
 * @param {boolean} wanted
 */
export function keepAwake(wanted) {
  if (wanted && !document.hidden) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
