// TrigpointCore's form rules as WebAssembly. They are all there; this only carries forms and values across.

import type { FormField, ReportForm } from "../../shared/api-types";
import { type Values, valueIn } from "../../shared/field-values";
import { fieldName } from "../text/presets";
import { ask } from "../wasm/rules";

interface Content {
  title?: string;
  description?: string;
  fields: Values;
}

export interface Check {
  values: Values;
  hidden: string[];
  /** By the name that the server's problems give: `title`, `description` or `fields.KEY`. */
  complaints: Record<string, string>;
}

type Facts = Record<string, { title: string; is_automatic: boolean }>;

/** The module holds one form at a time. */
let opened: ReportForm | undefined;
const facts = new WeakMap<ReportForm, Facts>();

function open(form: ReportForm): void {
  if (form === opened) return;
  facts.set(form, ask<{ fields: Facts }>("form_open", form).fields);
  opened = form;
}

export const isHeldToForm = ({ after }: { after?: string }): boolean =>
  ask<{ is_held_to_form: boolean }>("form_purpose", { after }).is_held_to_form;

export function describe(form: ReportForm, { key }: FormField): Facts[string] {
  if (!facts.has(form)) open(form);
  const { title = key, is_automatic = false } = valueIn(facts.get(form) ?? {}, key) ?? {};
  return { title: fieldName(key, title), is_automatic };
}

/** With `previous` it is an edit, of which only the changes are judged. */
export function check(form: ReportForm, request: Content & { requires_title?: boolean; previous?: Content }): Check {
  open(form);
  return ask("form_check", request);
}
