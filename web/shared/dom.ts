type ElementType<T extends Element> = new () => T;

/** Finds an element that the server always renders, and throws if it is missing. */
export function find<T extends Element>(root: ParentNode, selector: string, type: ElementType<T>): T {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

export function each(selector: string, enhance: (element: HTMLElement) => void): void {
  document.querySelectorAll<HTMLElement>(selector).forEach(enhance);
}

/** Creates an element. String children become text, never markup. */
export function create<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}
