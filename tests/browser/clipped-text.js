async () => {
  await document.fonts.ready;
  const SLACK = 1.5;
  const found = [];
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) found.push("the page scrolls sideways");

  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const hides = (overflow) => overflow === "hidden" || overflow === "clip";
  const isPainted = (style) =>
    style.display !== "inline" &&
    (parseFloat(style.borderRightWidth) > 0 || style.backgroundColor !== "rgba(0, 0, 0, 0)");

  // The first ancestor that cuts the text off, or whose painted box the text runs out of.
  function offender(element, text) {
    // A glyph's box is taller than its ink, and tight lines overlap it harmlessly.
    const slackY = parseFloat(getComputedStyle(element).fontSize) * 0.3;
    let [checkX, checkY, inFlow] = [true, true, true];
    for (let box = element; box && box !== root; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.display === "contents") continue;
      const edge = box.getBoundingClientRect();
      checkX &&= !scrolls(style.overflowX);
      checkY &&= !scrolls(style.overflowY);
      checkX &&= style.textOverflow !== "ellipsis"; // shortened on purpose, and it says so
      const outX = checkX && (text.left < edge.left - SLACK || text.right > edge.right + SLACK);
      const outY = checkY && (text.top < edge.top - slackY || text.bottom > edge.bottom + slackY);
      if ((outX && hides(style.overflowX)) || (outY && hides(style.overflowY))) return box;
      if ((outX || outY) && inFlow && isPainted(style)) return box;
      if (style.position === "fixed") break;
      inFlow &&= style.position !== "absolute";
    }
    return checkX && (text.left < -SLACK || text.right > root.clientWidth + SLACK) ? root : null;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || element.closest(".visually-hidden, .skip-link, select")) continue;
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    const box = text.width > 0 && offender(element, text);
    if (box) found.push(`"${node.data.trim()}" in <${box.localName} class="${box.getAttribute("class")}">`);
  }
  return found;
}
