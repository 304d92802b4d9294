import type { ReactNode } from "react";
import type { FormField } from "../../shared/api-types";
import { asTyped, linesOf, valueIn } from "../../shared/field-values";
import { JobAnswer } from "../jobs/JobAnswer";
import { jobField } from "../jobs/job-numbers";
import { hasJobs } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { LocalReport, ReportText } from "../storage/records/reports";
import { text } from "../text";
import { formName, shownValue } from "../text/presets";
import type { FormModel, Validated } from "./form-model";
import { Question } from "./Question";
import { check, describe } from "./rules";

interface Props {
  account: Account;
  report: LocalReport;
  formModel: FormModel;
  content: ReportText;
  validated: Validated;
  /** True if the server may have the report, so that its content type and form version cannot change. */
  isFrozen: boolean;
  isDraft: boolean;
  showsAllErrors: boolean;
  onChange(change: (content: ReportText) => ReportText): void;
}

/** A report's form: the content type, its fields, a title and a note. */
export function Questions({
  account,
  report,
  formModel,
  content,
  validated,
  isFrozen,
  isDraft,
  showsAllErrors,
  onChange,
}: Props): JSX.Element {
  const [form, types] = [formModel.formOf(content), formModel.contentTypes(content)];
  const automatic = form.fields.filter((field) => describe(form, field).is_automatic);
  const asked = form.fields.filter((field) => !automatic.includes(field) && !validated.hidden.includes(field.key));

  const typedValue = ({ key, kind, choices }: FormField): string => {
    const [typed, read] = [valueIn(content.fields, key), valueIn(validated.values, key)];
    // Buttons need Core's normalised value. Text inputs keep what was typed, so that it does not change under the
    // cursor.
    return asTyped(choices || kind === "yes_no" ? read : (typed ?? read));
  };
  const reader =
    ({ key }: FormField) =>
    (typed: string) =>
      linesOf(asTyped(valueIn(check(form, { fields: { [key]: typed } }).values, key)));
  const setter =
    ({ key }: FormField) =>
    (value: string): void =>
      onChange((now) => ({ ...now, fields: { ...now.fields, [key]: value } }));
  const framer =
    (field: FormField) =>
    (box: ReactNode): ReactNode =>
      field.key === jobField && formModel.project && hasJobs(formModel.project) ? (
        <JobAnswer
          {...{ account, report }}
          project={formModel.project}
          value={typedValue(field)}
          onChange={setter(field)}
        >
          {box}
        </JobAnswer>
      ) : (
        box
      );

  return (
    <>
      {!isFrozen && formModel.isOutdated(content) && (
        <p className="notice callout">
          <span>{text.form.outdated}</span>
          <button type="button" className="button" onClick={() => onChange((now) => formModel.updated(now))}>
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
            onChange={({ target: { value } }) => onChange((now) => formModel.withContentType(value, now))}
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
          {...{ field, showsAllErrors }}
          title={describe(form, field).title}
          value={typedValue(field)}
          complaint={validated.complaints[`fields.${field.key}`]}
          isCarried={isDraft && formModel.isCarried(field, content)}
          read={reader(field)}
          frame={framer(field)}
          onChange={setter(field)}
        />
      ))}
      {(["title", "description"] as const).map((key) => (
        <Question
          key={key}
          field={
            key === "title"
              ? { key, kind: "text", is_required: formModel.project?.settings.requires_title }
              : { key, kind: "long_text" }
          }
          title={formModel.titleOf(key, content) ?? key}
          value={content[key]}
          complaint={validated.complaints[key]}
          showsAllErrors={showsAllErrors}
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
