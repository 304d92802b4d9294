// Helpers for the values of form fields.
import type { ReportProperties } from "./api-types";

export type FieldValue = ReportProperties["fields"][string];
export type Values = Record<string, FieldValue>;

/** Reads an own property. A field may be named `constructor`, which every object inherits. */
export const valueIn = <Value>(values: Record<string, Value>, key: string): Value | undefined =>
  Object.getOwnPropertyDescriptor(values, key)?.value;

export const filterValues = <Value>(
  values: Record<string, Value>,
  isKept: (key: string) => boolean,
): Record<string, Value> => Object.fromEntries(Object.entries(values).filter(([key]) => isKept(key)));

/** A value as a draft holds it: text, with one line for each of several choices. */
export function asTyped(value: FieldValue | undefined): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join("\n") : String(value ?? "");
}

export const linesOf = (typed: string): string[] => typed.split("\n").filter(Boolean);

export const isSameValues = (one: Values, other: Values): boolean =>
  Object.keys({ ...one, ...other }).every((key) => asTyped(valueIn(one, key)) === asTyped(valueIn(other, key)));
