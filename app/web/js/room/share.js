// Ways to get a link to other people and devices.

/** @import { View } from "../dom.js" */
import { ROOT, readCode } from "../api.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { linkOf, pathOf, spelled } from "../invite.js";
import { t } from "../language.js";
import { errorText, openSheet, redraw, toast } from "../shell.js";

/** @param {HTMLInputElement} field @returns {Promise<boolean>} Whether its text is now on the clipboard. */
async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Browsers offer no clipboard object on plain http, which is how a server on the home network is reached.
    field.select();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

/** @param {{currentTarget: HTMLElement}} event */
async function copy({ currentTarget }) {
  const field = /** @type {HTMLInputElement} */ (currentTarget.closest(".share")?.querySelector("input"));
  toast((await copyFrom(field)) ? t.share.copied : t.share.copyByHand);
}

/** @param {string} url @param {string} label */
export function linkField(url, label) {
  const select = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return h("input", { value: url, readonly: true, "aria-label": label, onfocus: select });
}

/** Copies the `linkField` of the `.share` that it is in. */
export const copyButton = () => h("button.teal.small", { onclick: copy }, icon("copy"), t.share.copy);

/** @param {string} id */
function openCode(id) {
  const src = new URL(`${pathOf(id)}/qr.svg`, ROOT).href;
  openSheet(() => ({
    title: t.share.qr,
    body: h(
      "div.qr",
      null,
      h("img", { src, alt: linkOf(id), width: 280, height: 280 }),
      h("p", null, t.share.scan),
      h("p.code", null, spelled(id)),
    ),
  }));
}

/**
 * A link, with the buttons that copy and send it.
 * @param {string} url
 * @param {string} label
 * @param {{text?: string, button?: View, above?: View, below?: View}} [extras] `text` is sent with the link.
 */
export function shareLink(url, label, { text, button, above, below } = {}) {
  const send = () => navigator.share({ text, url }).catch(() => {});
  const sendButton = "share" in navigator && h("button.teal.small", { onclick: send }, icon("share"), t.share.send);
  const buttons = h("div.buttons", null, copyButton(), sendButton, button);
  return h("div.share", null, above, linkField(url, label), buttons, below);
}

/** Says so if no other device could open that link. @param {string} url */
export const onlyHere = (url) =>
  /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(new URL(url).hostname) && h("p.aside", null, t.share.onlyHere);

/** @param {string} id */
export function share(id) {
  const url = linkOf(id);
  return shareLink(url, t.share.link, {
    text: t.share.message,
    button: h("button.plain.small", { onclick: () => openCode(id) }, icon("qr"), t.share.qr),
    below: [h("p.aside", null, t.share.orCode, " ", h("strong.code", null, spelled(id))), onlyHere(url)],
  });
}

/**
 * Fetches the QR code of a link that holds a token, and returns its view. An `img` could not send the token in a
 * header, so the picture's paths are drawn into the page.
 * @param {string} path @param {string} token
 */
export function secretCode(path, token) {
  /** @type {View} */
  let code = null;
  const show = (/** @type {string} */ svg) => {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const paths = [...root.children].map(({ attributes }) =>
      h("path", Object.fromEntries([...attributes].map(({ name, value }) => [name, value]))),
    );
    code = h("svg", { viewBox: root.getAttribute("viewBox"), role: "img", "aria-label": t.share.qr }, paths);
    redraw();
  };
  readCode(path, token).then(show, (error) => toast(errorText(error.code)));
  return () => h("div.seat-code", null, code);
}
