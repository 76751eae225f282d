// The form that finds a table from its code or link.

import { Refusal, readRoom } from "../api.js";
import { h } from "../dom.js";
import { pathOf, tableIn } from "../invite.js";
import { t } from "../language.js";
import { errorText, go, redraw } from "../shell.js";

/** Returns its view, which keeps what has been typed. */
export function joinForm() {
  let [code, problem] = ["", ""];

  /** @param {Event} event */
  async function join(event) {
    event.preventDefault();
    try {
      const id = tableIn(code);
      if (!id) throw new Refusal("bad_code");
      go(pathOf((await readRoom(id)).id));
    } catch (error) {
      problem = /** @type {Refusal} */ (error).code;
      redraw();
    }
  }

  return () => {
    const input = h("input", {
      id: "code",
      placeholder: "K7QM 2XWD",
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      "aria-invalid": Boolean(problem),
      "aria-describedby": "code-problem",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        [code, problem] = [target.value, ""];
        redraw();
      },
    });
    const field = h("label.field", null, h("span", null, t.home.codeOrLink), input);
    return [
      h("form.inline", { onsubmit: join }, field, h("button.teal", null, t.home.join)),
      h("p.problem", { id: "code-problem", role: "alert" }, problem && errorText(problem)),
    ];
  };
}
