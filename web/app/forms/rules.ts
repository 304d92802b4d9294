// TrigpointCore's form rules as WebAssembly. They are all there; this only carries forms and values across.
import { instantiate } from "../wasm/instantiate";
import { exchange, type MessageExports } from "../wasm/message";
import { type FormField, type ReportForm, type Values, valueIn } from "./form";

interface Exports extends MessageExports {
  form_open(): number;
  form_check(): number;
}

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

let loading: Promise<void> | undefined;
let core: Exports;
/** The module holds one form at a time. */
let opened: ReportForm | undefined;
const facts = new WeakMap<ReportForm, Facts>();

/** The other functions need it to have resolved. After a failure it tries again. */
export function loadFormRules(): Promise<void> {
  loading ??= instantiate<Exports>("forms").then(
    (exports) => {
      core = exports;
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

function open(form: ReportForm): void {
  if (form === opened) return;
  facts.set(form, exchange<{ fields: Facts }>(core, form, core.form_open).fields);
  opened = form;
}

export function describe(form: ReportForm, { key }: FormField): Facts[string] {
  if (!facts.has(form)) open(form);
  return valueIn(facts.get(form) ?? {}, key) ?? { title: key, is_automatic: false };
}

/** With `previous` it is an edit, of which only the changes are judged. */
export function check(form: ReportForm, request: Content & { requires_title?: boolean; previous?: Content }): Check {
  open(form);
  return exchange(core, request, core.form_check);
}
