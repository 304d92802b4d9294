import { fileOf, preferredLanguage } from "./languages";
import { type Wording, wordingOf } from "./wording";

async function load(): Promise<Wording> {
  try {
    return wordingOf(await import(fileOf(preferredLanguage())));
  } catch (error) {
    // There are no other words to say it in.
    document.body.textContent = "Trigpoint could not load. Check the connection, and open it again.";
    throw error;
  }
}

/**
 * Awaited here, so that any module may read it as it loads. That keeps it out of the service worker and the map's
 * script, which must not import it.
 */
export const text = await load();

// With no network, the service worker may have answered with another language.
document.documentElement.lang = text.language;
