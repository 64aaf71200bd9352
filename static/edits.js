// The calls on the DOM that wasm/internal/dom makes by the dozen at every step.
// They are here because bringing each string over from Go costs more than the call.

/** @type {Record<string, (element: HTMLElement, name: string, value: string) => void>} */
const verbs = {
  text(element, _, value) {
    // Keeping the node spares the browser most of a layout.
    const kept = element.childNodes.length === 1 ? element.childNodes[0] : element;
    kept.textContent = value;
  },
  set(element, name, value) {
    element.setAttribute(name, value);
    if (name === "data-css") element.style.cssText = value;
  },
  remove(element, name) {
    element.removeAttribute(name);
    if (name === "data-css") element.toggleAttribute("style", false);
  },
};

/**
 * @param {string} batch a verb, a selector, a name and a value for each edit, each ended by NUL
 * @returns {boolean} whether every element was there
 */
export function applyEdits(batch) {
  const words = batch.split("\0");
  let found = true;
  for (let at = 0; at + 4 < words.length; at += 4) {
    const [verb, selector, name, value] = words.slice(at, at + 4);
    const element = /** @type {HTMLElement | null} */ (document.querySelector(selector));
    if (element) verbs[verb](element, name, value);
    else found = false;
  }
  return found;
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
export function settle(root) {
  for (const field of root.querySelectorAll("input")) if (field.type !== "file") resetField(field);
  for (const option of root.querySelectorAll("option[selected]:not(:checked)")) /** @type {HTMLOptionElement} */ (option).selected = true;
  // Revealing needs a layout, so it waits for the rest of the drawing.
  queueMicrotask(() => root.querySelectorAll("[data-reveal]").forEach(reveal));
}
