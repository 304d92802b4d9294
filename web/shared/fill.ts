import type { Value } from "./text-types";

/** Puts values into a catalogue's text. `{{name}}` takes one as it is, and `{{name, style}}` through `styles`. */
export const fill = (
  template: string,
  values: Record<string, Value> = {},
  styles: Record<string, (value: number) => string> = {},
): string =>
  template.replace(
    /\{\{(\w+)(?:, (\w+))?\}\}/g,
    (_, name: string, style = "") => styles[style]?.(Number(values[name])) ?? String(values[name] ?? ""),
  );
