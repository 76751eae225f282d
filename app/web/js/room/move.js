// Moving a seat to another device, by a link that holds its token.

/** @import { Stay } from "./stay.js" */
import { h } from "../dom.js";
import { linkOf } from "../invite.js";
import { t } from "../language.js";
import { openSheet } from "../shell.js";
import { copyButton, linkField, secretCode } from "./share.js";

/** @param {Stay} stay */
export function openMove({ id, keys: { token } }) {
  if (!token) return;
  const code = secretCode(`t/${id}/seat.svg`, token);
  openSheet(() => ({
    title: t.move.title,
    body: [
      h("p.warning", null, t.move.warning),
      code(),
      h("div.share", null, h("div.inline", null, linkField(`${linkOf(id)}#seat=${token}`, t.move.link), copyButton())),
      h("p.aside", null, t.move.how),
    ],
  }));
}
