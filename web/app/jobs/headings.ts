import { type FieldValue, valueIn } from "../../shared/field-values";
import { capitalised, shownValue } from "../text/presets";

/** What an untitled report of a job shows: its line of the checklist, or its category. */
export const subjectOf = (shot: string | undefined, fields: Record<string, FieldValue>): string =>
  shot ?? capitalised(shownValue({ key: "category" }, valueIn(fields, "category")));
