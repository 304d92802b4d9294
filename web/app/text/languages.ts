/** The languages that have a catalogue in `locales`. scripts/bundle-web makes a file for each. */
export const languages = ["en", "de", "es"] as const;
export type Language = (typeof languages)[number];

export const fileOf = (language: Language): string => `/app/text-${language}.js`;

/** The first of the browser's languages that is offered, whatever its region. */
export function preferredLanguage(): Language {
  const wanted = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  return wanted.flatMap((code) => languages.filter((language) => language === code))[0] ?? "en";
}
