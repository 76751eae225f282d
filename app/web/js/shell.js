// What every screen stands in: the page, one sheet over it, a toast, and a voice for screen readers.

/** @import { View } from "./dom.js" */
import { Refusal, ROOT } from "./api.js";
import { icon } from "./art/figures.js";
import { byId, draw, h } from "./dom.js";
import { t } from "./language.js";

/**
 * @typedef {{view(): View, title?(): string, leave?(): void}} Screen
 * @typedef {() => {title: string, body: View}} Sheet
 */

const TOAST_MS = 5000;
const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
/** @type {Screen | null} */
let screen = null;
/** @type {Sheet | null} */
let sheet = null;
let toastTimer = 0;
let busy = false;
/** Opens the screen that the address names. */
let route = () => {};
let shownPath = location.pathname;
/** What to do once a step back in the history, which the page itself took, has arrived. @type {(() => void) | null} */
let onceBack = null;

dialog.addEventListener("close", () => dialog.open || closeSheet());
dialog.addEventListener("mousedown", (event) => event.target === dialog && closeSheet());

/** @param {() => void} open Called whenever the address changes. */
export function onAddress(open) {
  route = open;
  addEventListener("popstate", () => {
    const next = onceBack;
    onceBack = null;
    if (next) next();
    else if (location.pathname !== shownPath || location.hash) route();
    else closeSheet();
  });
}

/** An open sheet has an entry in the history, so that Back closes it and stays at the table. */
function matchHistory() {
  if (onceBack || Boolean(sheet) === Boolean(history.state?.sheet)) return;
  if (sheet) return history.pushState({ sheet: true }, "");
  onceBack = matchHistory;
  history.back();
}

/** @param {() => Screen} open Called once the old screen has let go of its socket and timers. */
export function show(open) {
  screen?.leave?.();
  shownPath = location.pathname;
  screen = null;
  screen = open();
  closeSheet();
  scrollTo(0, 0);
}

export function redraw() {
  document.title = screen?.title?.() ?? t.title;
  draw(byId("page"), screen?.view());
  const content = sheet?.();
  const close = h("button.round", { onclick: closeSheet, "aria-label": t.close }, icon("close"));
  draw(
    dialog,
    content && [
      h("header", null, h("h2", { id: "sheet-title" }, content.title), close),
      h("div.sheet-body", { key: content.title, tabindex: 0 }, content.body),
    ],
  );
}

/** @param {Sheet} content */
export function openSheet(content) {
  sheet = content;
  matchHistory();
  redraw();
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
}

export const hasSheet = () => sheet !== null;

export function closeSheet() {
  sheet = null;
  matchHistory();
  dialog.close();
  redraw();
}

/** Asks before doing what `title` says. @param {string} title @param {string} warning @param {string} back @param {() => unknown} onclick */
export function openConfirm(title, warning, back, onclick) {
  const buttons = [
    h("button.plain", { onclick: closeSheet }, back),
    h("button.red", { id: "confirm", onclick }, title),
  ];
  openSheet(() => ({ title, body: [h("p", null, warning), h("div.buttons", null, buttons)] }));
}

/** @param {string} path From the server's root, without a leading slash. */
export function go(path) {
  if (onceBack) {
    onceBack = () => go(path);
    return;
  }
  history[history.state?.sheet ? "replaceState" : "pushState"](null, "", new URL(path, ROOT));
  route();
}

/** @param {string} message */
export function toast(message) {
  const box = byId("toast");
  draw(box, h("p", { key: performance.now() }, message));
  // Only the top layer is drawn above an open dialog.
  if (box.showPopover) {
    box.popover = "manual";
    box.togglePopover(false);
    box.showPopover();
  }
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => draw(box, null), TOAST_MS);
}

/** @param {string} message */
export function announce(message) {
  const box = byId("announcer");
  box.append(Object.assign(document.createElement("p"), { textContent: message }));
  if (box.children.length > 6) box.firstElementChild?.remove();
}

/** @param {string} code */
export function errorText(code) {
  return /** @type {Record<string, string>} */ (t.errors)[code] ?? t.errors.unavailable;
}

/**
 * Runs what a button asked of the server, one thing at a time, and tells the player if it is refused.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  if (busy) return;
  busy = true;
  byId("page").ariaBusy = "true";
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(errorText(error.code));
  } finally {
    busy = false;
    byId("page").ariaBusy = null;
    redraw();
  }
}
