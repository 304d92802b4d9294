// Turns a catalogue into what screens use: strings, lists, and functions for the texts that have arguments.
import { fill } from "../../shared/fill";
import type { AppText, PresetText, Value } from "../../shared/text-types";
import { bytes, count, length } from "../format";
import type { Language } from "./languages";

interface Section {
  [key: string]: string | Section;
}

interface Refusals {
  problems: Record<string, string>;
  aboutField: string;
  complaints: Record<string, string>;
  fields: Record<string, string>;
}

/** The sections that scripts/bundle-web gives a phone. English has no `refusals`, because they arrive in English. */
export interface Catalogue {
  language: Language;
  app: Section;
  presets: PresetText;
  refusals?: Refusals;
}

export type Wording = AppText & Omit<Catalogue, "app">;

const styles = { number: count, length, bytes };

export function wordingOf({ language, app, presets, refusals }: Catalogue): Wording {
  const plurals = new Intl.PluralRules(language);

  function convert(section: Section): unknown {
    if ("1" in section) return Object.values(section);
    const entries = Object.entries(section).map(([key, value]) => {
      if (typeof value !== "string") return [key, convert(value)];
      const name = key.replace(/_other$/, "");
      const say = (values: Record<string, Value>): string => {
        const form = section[`${name}_${plurals.select(Number(values.count))}`];
        return fill(typeof form === "string" ? form : value, values, styles);
      };
      return [name, name !== key || value.includes("{{") ? say : value];
    });
    return Object.fromEntries(entries);
  }

  return { ...(convert(app) as AppText), language, presets, refusals };
}
