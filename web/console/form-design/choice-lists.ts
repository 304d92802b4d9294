interface Choice {
  text: string;
  folded: string;
}

/** The pickers' lists, by the id that the server gives them. Each is sent once, however often its form is drawn. */
const lists = new Map<string, { lines: string; choices?: Choice[] }>();

/** Moves the lists that came with this markup into memory, and forgets those that nothing uses any more. */
export function takeLists(markup: HTMLElement): void {
  for (const id of lists.keys()) {
    if (![document, markup].some((root) => root.querySelector(`[data-list="${id}"]`))) lists.delete(id);
  }
  for (const template of markup.querySelectorAll<HTMLTemplateElement>("template[data-list-of]")) {
    lists.set(template.dataset.listOf ?? "", { lines: template.content.textContent ?? "" });
    template.remove();
  }
}

export function heldLists(): string {
  return [...lists.keys()].join(" ");
}

/** The choices that hold every typed word, in any case and without accents: the very one first, then those that start so. */
export function search(id: string, typed: string): string[] {
  const list = lists.get(id);
  if (!list?.lines) return [];
  list.choices ??= list.lines.split("\n").map((text) => ({ text, folded: fold(text) }));
  const wanted = fold(typed.trim());
  const words = wanted.split(/\s+/);
  const rank = ({ folded }: Choice): number => (folded === wanted ? 0 : folded.startsWith(wanted) ? 1 : 2);
  return list.choices
    .filter(({ folded }) => words.every((word) => folded.includes(word)))
    .sort((one, other) => rank(one) - rank(other))
    .map(({ text }) => text);
}

function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
}
