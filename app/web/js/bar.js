// The bar above every screen but the table itself.

/** @import { View } from "./dom.js" */
import { ROOT } from "./api.js";
import { duck } from "./art/figures.js";
import { h } from "./dom.js";
import { openRules } from "./guide/rules.js";
import { chooseLanguage, LANGUAGES, t } from "./language.js";
import { redraw, toast } from "./shell.js";

export function languageSwitch() {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    chooseLanguage(target.value).then(redraw, () => toast(t.errors.offline));
  const options = Object.entries(LANGUAGES).map(([value, name]) =>
    h("option", { value, lang: value, selected: t.locale.startsWith(value) }, name),
  );
  return h("select.language", { onchange, "aria-label": t.language }, options);
}

/** @param {View} main @param {import("./protocol.js").Room} [room] The table whose rules it opens. */
export function withBar(main, room) {
  return [
    h(
      "header.bar",
      null,
      h("a.brand", { href: ROOT.href }, duck(), "Pato"),
      h("button.link", { onclick: () => openRules(room) }, t.guide.rules),
      languageSwitch(),
    ),
    main,
  ];
}

/** A screen that only says something. @param {string} title @param {string} text @param {View} buttons */
export function message(title, text, buttons) {
  const body = [duck(["duck-sly"]), h("h1", null, title), h("p", null, text), h("div.buttons", null, buttons)];
  return withBar(h("main.message", null, body));
}
