// Edits a part of the page into new markup. What is unchanged keeps its layout, focus and scroll,
// which makes a move several times cheaper to show than replacing the part would.

/** Set by fit.js, and none of the server's business. */
const KEPT_ATTRIBUTE = "data-density";

/**
 * Elements of one sort may be edited into each other.
 * @param {Element} element
 */
function sortOf(element) {
  const { localName } = element;
  const kind = element.getAttribute("class")?.split(" ", 1)[0];
  if (localName !== "li" && kind !== "button") return `${localName} ${kind}`;
  const name = element.getAttribute("data-piece") ?? element.getAttribute("data-option");
  return `${localName} ${kind} ${name ?? element.id}`;
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function morph(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    node.nodeValue = model.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== KEPT_ATTRIBUTE && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const name of model.getAttributeNames()) {
    const value = model.getAttribute(name) ?? "";
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, model);
}

/**
 * @param {Element} parent
 * @param {Element | DocumentFragment} model which loses the nodes that `parent` has no match for
 */
export function morphChildren(parent, model) {
  let next = parent.firstChild;
  for (let wanted = model.firstChild, after; wanted; wanted = after) {
    after = wanted.nextSibling;
    if (next?.isEqualNode(wanted)) {
      next = next.nextSibling;
      continue;
    }
    const match = matchFor(wanted, next);
    if (!match) {
      parent.insertBefore(wanted, next);
      continue;
    }
    removeBetween(next, match);
    next = match.nextSibling;
    morph(match, wanted);
  }
  removeBetween(next, null);
}

/**
 * @param {Node} wanted
 * @param {ChildNode | null} node the first candidate
 */
function matchFor(wanted, node) {
  // A text node is no reason to throw away the elements before it.
  if (!(wanted instanceof Element)) return node?.nodeName === wanted.nodeName ? node : null;
  const sort = sortOf(wanted);
  while (node && !(node instanceof Element && sortOf(node) === sort)) node = node.nextSibling;
  return node;
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} kept
 */
function removeBetween(first, kept) {
  while (first && first !== kept) {
    const gone = first;
    first = first.nextSibling;
    gone.remove();
  }
}
