// A row of radio buttons, drawn as one switch.

/** @import { View } from "./dom.js" */
import { h } from "./dom.js";
import { redraw } from "./shell.js";

/**
 * @template T
 * @param {View} legend
 * @param {{name: string, values: T[], chosen: T, label(value: T): View, choose(value: T): void}} choice
 */
export function choice(legend, { name, values, chosen, label, choose }) {
  const options = values.map((value) => {
    const onchange = () => [choose(value), redraw()];
    const input = h("input", { type: "radio", name, value: String(value), checked: value === chosen, onchange });
    return h("label", null, input, label(value));
  });
  return h("fieldset.choice", { key: name }, legend, h("div", null, options));
}
