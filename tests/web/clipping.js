// Lists what is cut off on the page, or in its open dialog, by measuring where the browser has put it.
() => {
  const SLACK = 1.5; // pixels
  const LONGEST_WORD = 18; // a longer run of letters is a name or an address, and may wrap anywhere
  const root = document.querySelector("dialog[open]") ?? document.body;
  const found = new Set();
  const report = (fault, text) => found.add(`${fault}: ${text.trim().slice(0, 40)}`);

  function* ancestors(element) {
    for (let above = element; above && above !== root.parentElement; above = above.parentElement) yield above;
  }

  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    ![...ancestors(element)].some((above) => getComputedStyle(above).clipPath !== "none");

  // A line's box is taller than its letters, so only its middle half has to fit.
  function checkInside(rect, parent, text) {
    const [top, bottom] = [rect.top + rect.height / 4, rect.bottom - rect.height / 4];
    for (const above of ancestors(parent)) {
      if (above.matches("#trail ol")) return; // the one list that scrolls sideways
      const { overflowX, overflowY } = getComputedStyle(above);
      const framed = above.matches("button, .button, .tile, .card, li");
      const box = above.getBoundingClientRect();
      if (
        (framed || overflowX !== "visible") &&
        (rect.left < box.left - SLACK || rect.right > box.right + SLACK)
      )
        report("too wide for its box", text);
      if (overflowY === "hidden" && (top < box.top || bottom > box.bottom))
        report("too tall for its box", text);
    }
    if (rect.left < -SLACK || rect.right > innerWidth + SLACK) report("off the screen", text);
  }

  const range = document.createRange();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    if (!node.data.trim() || !shown(node.parentElement)) continue;
    for (const { 0: word, index } of node.data.matchAll(/[^\s-]+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const rects = [...range.getClientRects()].filter(({ width }) => width > 0);
      if (rects.length > 1 && word.length <= LONGEST_WORD) report("broken in two", word);
      for (const rect of rects) checkInside(rect, node.parentElement, node.data);
    }
  }

  for (const control of root.querySelectorAll("button, .button, input, select")) {
    if (shown(control))
      checkInside(control.getBoundingClientRect(), control.parentElement, control.outerHTML);
  }

  // A select draws its own text, so it is compared with a copy that is as wide as it likes.
  for (const select of root.querySelectorAll("select")) {
    const free = document.body.appendChild(select.cloneNode(true));
    free.style = `position: fixed; width: max-content; font: ${getComputedStyle(select).font}`;
    if (shown(select) && free.offsetWidth > select.offsetWidth + SLACK)
      report("too narrow", select.textContent);
    free.remove();
  }

  if (document.documentElement.scrollWidth > innerWidth) report("scrolls sideways", "the page");
  return [...found];
};
