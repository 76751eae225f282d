// How it works: making a table, sending the link, and who the Duck is.

import { duck } from "../art/figures.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { openSheet } from "../shell.js";
import { part } from "./part.js";

export function openHow() {
  openSheet(() => ({
    title: t.guide.how,
    body: h(
      "div.guide",
      null,
      h(
        "ol.steps",
        null,
        t.guide.steps.map((step) => h("li", null, part(step))),
      ),
      h("div.about-duck", null, duck(), h("div", null, part(t.guide.duck))),
      t.guide.notes.map((note) => part(note)),
    ),
  }));
}
