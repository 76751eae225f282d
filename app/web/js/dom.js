// Views describe elements, and `draw` brings the document in line with them. Elements that stay are kept, so focus,
// typed text and running animations survive a redraw. A string is only ever a text node: names cannot become markup.

/**
 * @typedef {{selector: string, props: Record<string, any>, children: Item[]}} Shape
 * @typedef {Shape | string} Item
 * @typedef {Item | number | false | null | undefined | Children} View
 * @typedef {View[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);
/** @type {WeakMap<Node, Item>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, such as `button.call`.
 * @param {Record<string, any> | null} [props] Attributes and `on…` handlers; `style` holds CSS variables, and a new
 *   `key` makes a new element.
 * @param {Children} children
 * @returns {Shape}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/** @param {View} view @returns {Item[]} */
function flatten(view) {
  if (Array.isArray(view)) return view.flatMap(flatten);
  if (typeof view === "number") return [String(view)];
  return view ? [view] : [];
}

/** @param {Item | undefined} item */
function identity(item) {
  return typeof item === "object" ? `${item.selector} ${item.props.key ?? ""}` : "text";
}

/** @param {Element} parent @param {View} view */
export function draw(parent, view) {
  const spare = [...parent.childNodes];
  const pairs = flatten(view).map((item) => {
    const index = spare.findIndex((node) => identity(drawn.get(node)) === identity(item));
    return { item, node: index < 0 ? create(parent, item) : spare.splice(index, 1)[0] };
  });
  for (const node of spare) node.remove();
  pairs.forEach(({ item, node }, index) => {
    if (typeof item !== "string") update(/** @type {HTMLElement} */ (node), item);
    else if (node.nodeValue !== item) node.nodeValue = item;
    drawn.set(node, item);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Element} parent @param {Item} item @returns {ChildNode} */
function create(parent, item) {
  if (typeof item === "string") return document.createTextNode(item);
  const [tag, ...classes] = item.selector.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  element.classList.add(...classes);
  return element;
}

/** @param {HTMLElement} element @param {Shape} shape */
function update(element, { props, children }) {
  const before = /** @type {Shape | undefined} */ (drawn.get(element))?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || (value === before[name] && name !== "checked")) continue;
    if (name.startsWith("on") || LIVE_PROPERTIES.has(name)) {
      // Writing the text that a field already holds would move its caret.
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (name === "style") {
      for (const variable in value) element.style.setProperty(variable, value[variable]);
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  draw(element, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
