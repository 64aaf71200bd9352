// Edits the page for wasm/internal/dom. A step makes dozens of edits, and it costs
// more to bring each string over from Go than to use it, so they come in one.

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
