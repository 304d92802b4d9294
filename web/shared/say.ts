/** The server translates the public pages, and puts what their scripts say on the page: see `Language.scriptPhraseKeys`. */
const phrases = new Map<string, string>(Object.entries(JSON.parse(document.body.dataset.phrases ?? "{}")));

/** In the page's language, with the value in place of `%1`. */
export const say = (english: string, value?: string | number): string =>
  (phrases.get(english) ?? english).replace("%1", () => String(value ?? "%1"));
