// Calls Core's form rules, which run as WebAssembly.

import type { FormField, ReportForm } from "../../shared/api-types";
import { type Values, valueIn } from "../../shared/field-values";
import { fieldName } from "../text/presets";
import { callRule } from "../wasm/rules";

interface Content {
  title?: string;
  description?: string;
  fields: Values;
}

/** A validation error from Core. Its English `message` follows the name of the field. */
export interface Complaint {
  message: string;
  reason: string;
  arguments: Record<string, string>;
}

export interface Check {
  values: Values;
  hidden: string[];
  /** Validation errors, by the name that the server's problems use: `title`, `description` or `fields.KEY`. */
  complaints: Record<string, Complaint>;
}

type FieldInfo = Record<string, { title: string; is_automatic: boolean }>;

/** The form that is loaded in the WebAssembly module, which holds one at a time. */
let opened: ReportForm | undefined;
const fieldInfo = new WeakMap<ReportForm, FieldInfo>();

function open(form: ReportForm): void {
  if (form === opened) return;
  fieldInfo.set(form, callRule<{ fields: FieldInfo }>("form_open", form).fields);
  opened = form;
}

export const requiresForm = ({ after }: { after?: string }): boolean =>
  callRule<{ is_held_to_form: boolean }>("form_purpose", { after }).is_held_to_form;

export function describe(form: ReportForm, { key }: FormField): FieldInfo[string] {
  if (!fieldInfo.has(form)) open(form);
  const { title = key, is_automatic = false } = valueIn(fieldInfo.get(form) ?? {}, key) ?? {};
  return { title: fieldName(key, title), is_automatic };
}

/** Validates content against a form. With `previous`, only the changed values are validated. */
export function check(form: ReportForm, request: Content & { requires_title?: boolean; previous?: Content }): Check {
  open(form);
  return callRule("form_check", request);
}
