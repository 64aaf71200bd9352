// Lists the texts within an element that spill out of a box around them, or off the side of the screen.
// A text may be cut short by an ellipsis, or lie in a part that scrolls. A dialog may only scroll up and down.
(selector) => {
  const root = document.querySelector(selector);
  const spills = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (!text.data.trim() || text.parentElement.closest("svg, select, textarea, .unseen") || !text.parentElement.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    let [across, down] = [true, true];
    for (let element = text.parentElement; element && (across || down); element = element.parentElement) {
      const style = getComputedStyle(element);
      if (["inline", "contents"].includes(style.display)) continue;
      const isFrame = element.matches(".dialog, #page");
      if (style.overflowX !== "visible" && !isFrame) across = false;
      if (style.overflowY !== "visible" && !element.matches("#page")) down = false;
      const around = element.getBoundingClientRect();
      const slack = parseFloat(style.fontSize) / 2; // a font may be taller than its line
      if (
        (across && (box.left < Math.max(around.left, 0) - 1 || box.right > Math.min(around.right, innerWidth) + 1)) ||
        (down && (box.top < around.top - slack || box.bottom > around.bottom + slack))
      ) {
        spills.push(`"${text.data}" spills out of ${element.cloneNode().outerHTML}`);
        break;
      }
      if (element === root) break;
    }
  }
  return spills;
};
