/** The pickers' choice lists, by their server id. Each is sent once, however often its form is rendered. */
const lists = new Map<string, string[]>();

/** Moves the lists that came with this markup into memory, and forgets those that nothing uses any more. */
export function takeLists(markup: HTMLElement): void {
  for (const id of lists.keys()) {
    if (![document, markup].some((root) => root.querySelector(`[data-list="${id}"]`))) lists.delete(id);
  }
  for (const template of markup.querySelectorAll<HTMLTemplateElement>("template[data-list-of]")) {
    lists.set(template.dataset.listOf ?? "", template.content.textContent?.split("\n").filter(Boolean) ?? []);
    template.remove();
  }
}

export function heldLists(): string {
  return [...lists.keys()].join(" ");
}

export const choicesOf = (id: string): string[] => lists.get(id) ?? [];
