// Forms as the server sends them.
import type { ReportText } from "../storage/records";

export type FieldValue = string | number | boolean | string[];
export type Values = Record<string, FieldValue>;

export interface FormField {
  key: string;
  kind: string;
  label?: string;
  help?: string;
  is_required?: boolean;
  default?: FieldValue;
  minimum?: number | string;
  maximum?: number | string;
  choices?: string[];
  allows_other_choices?: boolean;
  is_private?: boolean;
  keeps_last_value?: boolean;
}

export interface ReportForm {
  key: string;
  name: string;
  fields: FormField[];
}

export interface ProjectForms {
  version: number;
  forms: ReportForm[];
}

/** A field may be called `constructor`, which every object seems to have. */
export const valueIn = <Value>(values: Record<string, Value>, key: string): Value | undefined =>
  Object.getOwnPropertyDescriptor(values, key)?.value;

export const only = <Value>(values: Record<string, Value>, isKept: (key: string) => boolean): Record<string, Value> =>
  Object.fromEntries(Object.entries(values).filter(([key]) => isKept(key)));

/** A value as a draft holds it: text, with one line for each of several choices. */
export function asTyped(value: FieldValue | undefined): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join("\n") : String(value ?? "");
}

export const linesOf = (typed: string): string[] => typed.split("\n").filter(Boolean);

export const isSameValues = (one: Values, other: Values): boolean =>
  Object.keys({ ...one, ...other }).every((key) => asTyped(valueIn(one, key)) === asTyped(valueIn(other, key)));

export const isSameText = (one: ReportText, other: ReportText): boolean =>
  (["title", "description", "form", "form_version"] as const).every((key) => one[key] === other[key]) &&
  isSameValues(one.fields, other.fields);
