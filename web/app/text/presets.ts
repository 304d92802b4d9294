// The words that presets put into projects, as they are shown. What is stored and sent stays as it is.

import type { FormField, ReportForm } from "../../shared/api-types";
import { asTyped, type FieldValue, valueIn } from "../../shared/field-values";
import { text } from ".";

const { presets } = text;
export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const spelledOut = (key: string): string => capitalised(key).replaceAll("_", " ");

export const statusName = (status: string): string => spelledOut(valueIn(presets.statuses, status) ?? status);

export const lookName = (look: string): string => valueIn(presets.looks, look) ?? capitalised(look);

export const formName = ({ key, name }: ReportForm): string =>
  key === "report" && name === "Report" ? presets.form : name;

/** A `title` that an owner has chosen stays. */
export const fieldName = (key: string, title = spelledOut(key)): string =>
  (title === spelledOut(key) ? valueIn(presets.fields, key) : undefined) ?? title;

/** Only the key, where the form is not at hand. */
type Field = Pick<FormField, "key"> & Partial<FormField>;

/** Without a name that the list also has as a choice of its own, because the two could not be told apart. */
function namedChoices({ key, kind, choices }: Field): [choice: string, name: string][] {
  const named = Object.entries(valueIn<Record<string, string>>(presets.choices, key) ?? {});
  return kind ? named.filter(([choice, name]) => choices?.includes(choice) && !choices.includes(name)) : named;
}

export function choiceNames(field: Field, choices: string[]): string[] {
  const names = new Map(namedChoices(field));
  return choices.map((choice) => names.get(choice) ?? choice);
}

/** The reverse of `choiceNames`, in any letter case. */
export function choicesNamed(field: Field, names: string[]): string[] {
  const choices = new Map(namedChoices(field).map(([choice, name]) => [name.toLowerCase(), choice]));
  return names.map((name) => choices.get(name.toLowerCase()) ?? name);
}

export function shownValue(field: Field, value: FieldValue | undefined): string {
  if (typeof value === "boolean") return text.form.flags[value ? "yes" : "no"];
  return choiceNames(field, Array.isArray(value) ? value : [asTyped(value)]).join(", ");
}
