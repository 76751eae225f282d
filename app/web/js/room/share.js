// Ways to get a table's link to friends.

import { ROOT } from "../api.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { linkOf, pathOf, spelled } from "../invite.js";
import { t } from "../language.js";
import { openSheet, toast } from "../shell.js";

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

/** @param {string} id */
export function share(id) {
  const url = linkOf(id);
  const send = () => navigator.share({ text: t.share.message, url }).catch(() => {});
  const onlyHere = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(new URL(url).hostname);
  return h(
    "div.share",
    null,
    linkField(url, t.share.link),
    h(
      "div.buttons",
      null,
      copyButton(),
      "share" in navigator && h("button.teal.small", { onclick: send }, icon("share"), t.share.send),
      h("button.plain.small", { onclick: () => openCode(id) }, icon("qr"), t.share.qr),
    ),
    h("p.aside", null, t.share.orCode, " ", h("strong.code", null, spelled(id))),
    onlyHere && h("p.aside", null, t.share.onlyHere),
  );
}
