// Edits a part of the page into new markup. What is unchanged keeps its layout, focus and scroll,
// which makes a move several times cheaper to show than replacing the part would.

/** Set by fit.js, and none of the server's business. */
const KEPT_ATTRIBUTE = "data-density";

/**
 * Nodes of one sort may be edited into each other.
 * @param {Node} node
 */
function sortOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const name = node.getAttribute("data-piece") ?? node.getAttribute("data-option") ?? node.id;
  const isKeyed = node.matches("li, .button");
  return `${node.nodeName} ${node.classList[0]} ${isKeyed ? name : ""}`;
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function morph(node, model) {
  if (node.isEqualNode(model)) return;
  if (!(node instanceof Element && model instanceof Element)) {
    node.nodeValue = model.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== KEPT_ATTRIBUTE && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, model);
}

/**
 * @param {Element} parent
 * @param {Element | DocumentFragment} model which loses the nodes that `parent` has no match for
 */
export function morphChildren(parent, model) {
  const old = [...parent.childNodes];
  const sorts = old.map(sortOf);
  let next = 0;
  for (const wanted of [...model.childNodes]) {
    const match = sorts.indexOf(sortOf(wanted), next);
    // A text node is no reason to throw away the elements before it.
    if (match < 0 || (match > next && wanted instanceof Text)) {
      parent.insertBefore(wanted, old[next] ?? null);
      continue;
    }
    while (next < match) old[next++].remove();
    morph(old[next++], wanted);
  }
  while (next < old.length) old[next++].remove();
}
