import type { Entrant } from "../../shared/api-types";
import { text } from "../text";
import { Field } from "../ui/Field";

const notBlank = { required: true, pattern: ".*\\S.*" };

export function EntrantFields({ given }: { given?: Entrant }): JSX.Element {
  const words = text.contest;
  return (
    <>
      <Field
        label={words.realName}
        name="real_name"
        autoComplete="name"
        defaultValue={given?.real_name}
        {...notBlank}
      />
      <Field
        label={words.contact}
        name="contact"
        autoComplete="email"
        autoCapitalize="none"
        defaultValue={given?.contact}
        {...notBlank}
      />
      <p className="muted">{words.privacy}</p>
    </>
  );
}

/** Reads the values of a form's `EntrantFields`. */
export function entrantIn(form: HTMLFormElement): Entrant {
  const values = new FormData(form);
  return { real_name: String(values.get("real_name")).trim(), contact: String(values.get("contact")).trim() };
}
