// Small pieces that several of the tournament's views use.

/** @import { View } from "../dom.js" */
/** @import { Night } from "./night.js" */
import { ROOT, readCode } from "../api.js";
import { icon } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { picture } from "../room/move.js";
import { copyButton, linkField } from "../room/share.js";
import { closeSheet, openSheet, redraw, toast } from "../shell.js";
import { ask, refusalText, words } from "./words.js";

export const LONGEST_NAME = 40;

/** @param {string} path From the server's root. */
export const address = (path) => new URL(path, ROOT).href;

/** A text box that keeps what is typed in `into[name]`. @param {Record<string, any>} into @param {string} name @param {string} label @param {object} [props] */
export function field(into, name, label, props) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    Object.assign(into, { [name]: target.value });
  const usual = { id: name, value: into[name] ?? "", required: true, maxlength: LONGEST_NAME, autocomplete: "off" };
  return h("label.field", null, h("span", null, label), h("input", { ...usual, oninput, ...props }));
}

/** @param {() => unknown} submit @param {View[]} children */
export function form(submit, ...children) {
  return h(
    "form.new-table",
    { onsubmit: (/** @type {Event} */ event) => [event.preventDefault(), submit()] },
    children,
  );
}

/**
 * Makes a change, closes the sheet that asked for it, and shows the outcome.
 * @param {Night} night @param {() => Promise<unknown>} task @param {Record<string, string>} [meanings]
 */
export function change(night, task, meanings) {
  return ask(async () => {
    await task();
    closeSheet();
    await night.refresh();
  }, meanings);
}

/** @param {string} title @param {string} warning @param {() => unknown} onclick */
export function confirmFirst(title, warning, onclick) {
  const buttons = [
    h("button.plain", { onclick: closeSheet }, t.actions.cancel),
    h("button.red", { id: "confirm", onclick }, title),
  ];
  openSheet(() => ({ title, body: [h("p", null, warning), h("div.buttons", null, buttons)] }));
}

/** @param {string} url @param {string} label @param {View} [more] Further buttons. */
export function shareLink(url, label, more) {
  const send = () => navigator.share({ text: label, url }).catch(() => {});
  const sendButton = "share" in navigator && h("button.teal.small", { onclick: send }, icon("share"), t.share.send);
  return h("div.share", null, linkField(url, label), h("div.buttons", null, copyButton(), sendButton, more));
}

/** @param {Night} night @param {string} name @param {string} token @param {View} [more] */
export function openPlayerLink(night, name, token, more) {
  /** @type {View} */
  let code = null;
  const show = (/** @type {string} */ svg) => {
    code = picture(svg);
    redraw();
  };
  readCode(`c/${night.id}/player.svg`, token).then(show, (error) => toast(refusalText(error.code)));
  openSheet(() => ({
    title: words().linkOf(name),
    body: [
      h("p", null, words().linkWarning(name)),
      h("div.seat-code", null, code),
      shareLink(`${night.url}#player=${token}`, words().linkOf(name)),
      more,
    ],
  }));
}
