import type { FormField } from "../../shared/api-types";
import { asTyped, linesOf, valueIn } from "../../shared/field-values";
import type { ReportText } from "../storage/records";
import { text } from "../text";
import { formName, shownValue } from "../text/presets";
import type { Filing, Judged } from "./filing";
import { Question } from "./Question";
import { check, describe } from "./rules";

interface Props {
  filing: Filing;
  content: ReportText;
  judged: Judged;
  /** The server may have the report, so its content type and version are settled. */
  isFrozen: boolean;
  isDraft: boolean;
  isInsistent: boolean;
  onChange(change: (content: ReportText) => ReportText): void;
}

/** All that a report asks of its author: the content type, the form's fields, a title and a note. */
export function Questions({ filing, content, judged, isFrozen, isDraft, isInsistent, onChange }: Props): JSX.Element {
  const [form, types] = [filing.formOf(content), filing.contentTypes(content)];
  const automatic = form.fields.filter((field) => describe(form, field).is_automatic);
  const asked = form.fields.filter((field) => !automatic.includes(field) && !judged.hidden.includes(field.key));

  const typedValue = ({ key, kind, choices }: FormField): string => {
    const [typed, read] = [valueIn(content.fields, key), valueIn(judged.values, key)];
    // Core's spelling marks the right button, but must not change text under the cursor.
    return asTyped(choices || kind === "yes_no" ? read : (typed ?? read));
  };
  const reader =
    ({ key }: FormField) =>
    (typed: string) =>
      linesOf(asTyped(valueIn(check(form, { fields: { [key]: typed } }).values, key)));

  return (
    <>
      {!isFrozen && filing.isOutdated(content) && (
        <p className="notice callout">
          <span>{text.form.outdated}</span>
          <button type="button" className="button" onClick={() => onChange((now) => filing.updated(now))}>
            {text.form.useNewest}
          </button>
        </p>
      )}
      {types.length > 1 && (
        <label className="field">
          <strong>{text.form.contentType}</strong>
          <select
            value={form.key}
            disabled={isFrozen}
            onChange={({ target: { value } }) => onChange((now) => filing.withContentType(value, now))}
          >
            {types.map((type) => (
              <option key={type.key} value={type.key}>
                {formName(type)}
              </option>
            ))}
          </select>
        </label>
      )}
      {asked.map((field) => (
        <Question
          key={`${form.key}/${field.key}`}
          {...{ field, isInsistent }}
          title={describe(form, field).title}
          value={typedValue(field)}
          complaint={judged.complaints[`fields.${field.key}`]}
          isCarried={isDraft && filing.isCarried(field, content)}
          read={reader(field)}
          onChange={(value) => onChange((now) => ({ ...now, fields: { ...now.fields, [field.key]: value } }))}
        />
      ))}
      {(["title", "description"] as const).map((key) => (
        <Question
          key={key}
          field={
            key === "title"
              ? { key, kind: "text", is_required: filing.project?.settings.requires_title }
              : { key, kind: "long_text" }
          }
          title={filing.titleOf(key, content) ?? key}
          value={content[key]}
          complaint={judged.complaints[key]}
          isInsistent={isInsistent}
          onChange={(value) => onChange((now) => ({ ...now, [key]: value }))}
        />
      ))}
      {automatic.length > 0 && (
        <section className="field automatic">
          <strong>{text.form.automatic}</strong>
          <ul>
            {automatic.map((field) => (
              <li key={field.key}>
                <span>
                  {describe(form, field).title}
                  {field.is_private && <span className="tag"> {text.form.private}</span>}
                </span>
                <span>{shownValue(field, valueIn(content.fields, field.key))}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
      {[...asked, ...automatic].some((field) => field.is_private) && <small>{text.form.privateHelp}</small>}
    </>
  );
}
