// Moving a seat to another device, by a link that holds its token.

/** @import { View } from "../dom.js" */
/** @import { Stay } from "./stay.js" */
import { readCode } from "../api.js";
import { h } from "../dom.js";
import { linkOf } from "../invite.js";
import { t } from "../language.js";
import { errorText, openSheet, redraw, toast } from "../shell.js";
import { copyButton, linkField } from "./share.js";

/** An `img` could not send the token in a header, so the picture's paths are drawn into the page. @param {string} svg */
export function picture(svg) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const paths = [...root.children].map(({ attributes }) =>
    h("path", Object.fromEntries([...attributes].map(({ name, value }) => [name, value]))),
  );
  return h("svg", { viewBox: root.getAttribute("viewBox"), role: "img", "aria-label": t.share.qr }, paths);
}

/** @param {Stay} stay */
export function openMove({ id, keys: { token } }) {
  if (!token) return;
  /** @type {View} */
  let code = null;
  const show = (/** @type {string} */ svg) => {
    code = picture(svg);
    redraw();
  };
  readCode(`t/${id}/seat.svg`, token).then(show, (error) => toast(errorText(error.code)));
  openSheet(() => ({
    title: t.move.title,
    body: [
      h("p.warning", null, t.move.warning),
      h("div.seat-code", null, code),
      h("div.share", null, h("div.inline", null, linkField(`${linkOf(id)}#seat=${token}`, t.move.link), copyButton())),
      h("p.aside", null, t.move.how),
    ],
  }));
}
