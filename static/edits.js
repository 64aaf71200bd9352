// The calls on the DOM that wasm/internal/dom makes by the hundred at every step.
// They are here because bringing each string over from Go costs more than the call.

/**
 * Sets texts and attributes of the graph. An empty value removes an attribute.
 * @param {string} batch for each edit an element's id, an attribute (none for its text) and a value, each ended by NUL
 */
export function applyEdits(batch) {
  const words = batch.split("\0");
  for (let at = 0; at + 3 < words.length; at += 3) {
    const [id, attribute, value] = words.slice(at, at + 3);
    const element = document.getElementById(id);
    if (!element) continue;
    if (!attribute) element.textContent = value;
    else if (value) element.setAttribute(attribute, value);
    else element.removeAttribute(attribute);
  }
}

/**
 * Makes an element's content match markup. The nodes that are still wanted stay, and with
 * them the focus, the scrolling and a drag in progress. dom.Morph names the attributes that steer it.
 * @param {Element} root
 * @param {string} markup
 */
export function morph(root, markup) {
  const template = document.createElement("template");
  const isSVG = root instanceof SVGElement; // whose elements are parsed as such only within an svg
  template.innerHTML = isSVG ? `<svg>${markup}</svg>` : markup;
  template.content.querySelectorAll("[data-css]").forEach(applyCSS);
  morphChildren(root, isSVG ? template.content.childNodes[0] : template.content);
  settle(root);
}

/** @param {Element} element */
function applyCSS(element) {
  /** @type {HTMLElement} */ (element).style.cssText = element.getAttribute("data-css") ?? "";
}

/**
 * What a node must share with the one that it stands for.
 * @param {Node} node
 */
const kindOf = (node) => (node instanceof Element ? `${node.nodeName}#${node.id}` : node.nodeName);

/**
 * @param {Node} node
 * @param {Node[]} nodes
 */
const countLike = (node, nodes) => nodes.filter((other) => kindOf(other) === kindOf(node)).length;

/**
 * @param {Node} parent
 * @param {Node} wantedParent
 */
function morphChildren(parent, wantedParent) {
  const [old, wanted] = [[...parent.childNodes], [...wantedParent.childNodes]];
  while (wanted.length > 0) {
    const want = /** @type {ChildNode} */ (wanted.shift());
    const at = old.findIndex((node) => kindOf(node) === kindOf(want));
    // A node with an id is found wherever it is. Any other may pass only nodes that are no longer wanted.
    const stillWanted = (/** @type {Node} */ node) => countLike(node, wanted) > countLike(node, old.slice(at + 1));
    if (at < 0 || (!(want instanceof Element && want.id) && old.slice(0, at).some(stillWanted))) {
      parent.insertBefore(want, old[0] ?? null);
    } else {
      for (const passed of old.splice(0, at)) passed.remove();
      morphNode(/** @type {ChildNode} */ (old.shift()), want);
    }
  }
  for (const left of old) left.remove();
}

/**
 * @param {Node} have
 * @param {Node} want
 */
function morphNode(have, want) {
  if (have.isEqualNode(want)) return;
  if (have instanceof Element && want instanceof Element) {
    morphAttributes(have, want);
    if (!want.hasAttribute("data-keep")) morphChildren(have, want);
  } else {
    have.nodeValue = want.nodeValue;
  }
}

/**
 * @param {Element} have
 * @param {Element} want
 */
function morphAttributes(have, want) {
  // Whether a details element is open is the learner's choice.
  for (const name of have.getAttributeNames()) if (!want.hasAttribute(name) && name !== "open") have.removeAttribute(name);
  for (const { name, value } of want.attributes) {
    if (have.getAttribute(name) === value) continue;
    if (name === "style") applyCSS(have);
    else have.setAttribute(name, value);
  }
}

/** @type {WeakMap<Element, string | null>} the value that a field last took, or the key that a pane last revealed */
const last = new WeakMap();

/**
 * Makes a field show its markup's value. Typing stays until that value changes,
 * or, if it was sent and refused, until the keyboard leaves.
 * @param {HTMLInputElement} field
 */
function resetField(field) {
  if (field.type === "checkbox" || field.type === "radio") {
    field.checked = field.defaultChecked;
  } else if ((last.get(field) ?? "") !== field.defaultValue || field.matches("[type=range],[data-change]:not(:focus)")) {
    field.value = field.defaultValue;
    last.set(field, field.defaultValue);
  }
}

/**
 * Scrolls the nearest [data-scroll] and nothing else: scrollIntoView would also move a page that embeds this one.
 * @param {Element} element
 */
function reveal(element) {
  const pane = element.closest("[data-scroll]");
  const key = element.getAttribute("data-reveal");
  if (!pane || (last.get(pane) ?? "") === key) return;
  last.set(pane, key);
  const [inner, outer, margin] = [element.getBoundingClientRect(), pane.getBoundingClientRect(), 8];
  pane.scrollBy(0, Math.min(inner.top - outer.top - margin, Math.max(inner.bottom - outer.bottom + margin, 0)));
}

/**
 * Brings what markup cannot set into line with it.
 * @param {Element} root
 */
function settle(root) {
  for (const field of root.querySelectorAll("input")) if (field.type !== "file") resetField(field);
  for (const option of root.querySelectorAll("option[selected]:not(:checked)")) /** @type {HTMLOptionElement} */ (option).selected = true;
  // Revealing needs a layout, so it waits for the rest of the drawing.
  queueMicrotask(() => root.querySelectorAll("[data-reveal]").forEach(reveal));
}
