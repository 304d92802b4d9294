// Translates what the pages' scripts say. The server puts the catalogue's `scripts` and single words on the page.
import { fill } from "./fill";
import type { ScriptPhrase, Value } from "./text-types";

const translations = new Map<string, string>(Object.entries(JSON.parse(document.body.dataset.phrases ?? "{}")));

type Names<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}` ? Name | Names<Rest> : never;
type Values<Text> = [Names<Text>] extends [never] ? [] : [Record<Names<Text>, Value>];

/** Returns a phrase in the page's language. */
export const say = <Phrase extends ScriptPhrase>(english: Phrase, ...values: Values<Phrase>): string =>
  fill(translations.get(english) ?? english, (values as Record<string, Value>[])[0]);

/** Returns a preset's word, such as a status, in the page's language. An owner's own word stays as it is. */
export const sayWord = (word: string): string => translations.get(word) ?? word;
