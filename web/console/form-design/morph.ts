/** Attributes that hold what the user has opened. The server does not know that, so they are not overwritten. */
const browsersAttributes = ["open", "aria-expanded", "aria-activedescendant"];

/**
 * Makes `shown` like `wanted`, keeping the elements that it can. Children are matched by id, or else in order.
 *
 * Typed text survives, because a browser ignores the markup's value once a control has been edited. What is inside an
 * element with `data-kept` is left alone.
 *
 * @param keepsPicks Also preserves menus and checkboxes, because the user has edited since `wanted` was requested.
 */
export function morph(shown: Element, wanted: Element, keepsPicks: boolean): void {
  const picked = shown instanceof HTMLSelectElement && (keepsPicks ? shown : (wanted as HTMLSelectElement)).value;
  copyAttributes(shown, wanted);
  if (shown instanceof HTMLInputElement && !keepsPicks) shown.checked = wanted.hasAttribute("checked");
  if (!shown.hasAttribute("data-kept")) morphChildren(shown, wanted, keepsPicks);
  if (shown instanceof HTMLSelectElement && picked !== false && shown.value !== picked) shown.value = picked;
}

function copyAttributes(shown: Element, wanted: Element): void {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (browsersAttributes.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

function morphChildren(shown: Element, wanted: Element, keepsPicks: boolean): void {
  const identity = (node: Node): string => `${node.nodeName}#${node instanceof Element ? node.id : ""}`;
  const unmatched = new Map<string, ChildNode[]>();
  for (const child of shown.childNodes) {
    const alike = unmatched.get(identity(child));
    if (alike) alike.push(child);
    else unmatched.set(identity(child), [child]);
  }

  const children = [...wanted.childNodes].map((model) => {
    const child = unmatched.get(identity(model))?.shift();
    if (child instanceof Element && model instanceof Element) morph(child, model, keepsPicks);
    else if (child && child.nodeValue !== model.nodeValue) child.nodeValue = model.nodeValue;
    return child ?? model;
  });
  for (const child of [...unmatched.values()].flat()) child.remove();

  let next = shown.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else shown.insertBefore(child, next);
  }
}
