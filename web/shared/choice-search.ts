/** Replacements for letters that Unicode normalisation does not decompose. */
const plainLetters: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** Text without its case and accents. */
export const fold = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{Mn}/gu, "")
    .replace(/[ßæœøłđıς]/g, (letter) => plainLetters[letter] ?? letter);

const indexes = new WeakMap<string[], string[]>();

/** Finds the choices that contain every word of the query, ignoring case and accents. Prefix matches come first. */
export function search(choices: string[], query: string): string[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return choices;
  const index = indexes.get(choices) ?? choices.map(fold);
  indexes.set(choices, index);

  const phrase = words.join(" ");
  const [equal, beginning, others]: [string[], string[], string[]] = [[], [], []];
  for (const [place, choice] of choices.entries()) {
    const folded = index[place] ?? "";
    if (words.every((word) => folded.includes(word)))
      (folded === phrase ? equal : folded.startsWith(phrase) ? beginning : others).push(choice);
  }
  return equal.concat(beginning, others);
}
