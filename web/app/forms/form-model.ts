import type { FormField, Project, ProjectForms, ReportForm } from "../../shared/api-types";
import { asTyped, filterValues, linesOf, valueIn } from "../../shared/field-values";
import { isSameOccasion } from "../capture/occasion";
import { attachConsent } from "../consent/consents";
import { positionOf } from "../core";
import { jobField, numberIn } from "../jobs/job-numbers";
import { hasFeature } from "../state";
import { changeRecord, readRecord, readSetting } from "../storage/database";
import { batchID, changeDrafts } from "../storage/drafts";
import type { Account } from "../storage/records/account";
import type { LastValues, LocalReport, ReportText, ShownJob } from "../storage/records/reports";
import { markWaiting } from "../storage/reports";
import { text } from "../text";
import { formName, shownValue } from "../text/presets";
import { loadRules } from "../wasm/rules";
import { readForms } from "./form-store";
import { type Check, check, describe, requiresForm } from "./rules";

export interface Validated extends Check {
  isAccepted: boolean;
  /** The normalised text, ready to be sent. */
  text: ReportText;
}

type Labelled = [title: string, value: string];

/** Fills in and validates one report, using its project's forms, Core's rules and the last report's values. */
export class FormModel {
  /** The form to use while the phone has not fetched the project's forms. */
  private readonly fallbackForm: ReportForm;

  private constructor(
    readonly project?: Project,
    private readonly newest?: ProjectForms,
    private readonly named?: ProjectForms,
    private readonly last?: LastValues,
    private readonly job?: ShownJob,
  ) {
    const fields = project?.settings.required_fields.map((key) => ({ key, kind: "text", is_required: true }));
    this.fallbackForm = { key: "", name: "", fields: fields ?? [] };
  }

  static async of(report: LocalReport, { projects }: Account): Promise<FormModel> {
    const project = projects.find(({ slug }) => slug === report.project);
    await loadRules();
    if (!project || !requiresForm(report)) return new FormModel();
    const [newest, named, last] = await Promise.all([
      readForms(project),
      readForms(project, (report.correction ?? report.text).form_version),
      readRecord("lastValues", [report.userID, project.id]),
    ]);
    return new FormModel(project, newest, named, last, report.job);
  }

  private versionOf({ form_version }: ReportText): ProjectForms | undefined {
    return [this.newest, this.named].find((forms) => forms?.version === (form_version ?? forms?.version));
  }

  contentTypes(content: ReportText): ReportForm[] {
    return this.versionOf(content)?.forms ?? [];
  }

  formOf(content: ReportText): ReportForm {
    return this.contentTypes(content).find(({ key }) => key === (content.form ?? key)) ?? this.fallbackForm;
  }

  get labels(): { title: string; description: string } {
    const isPost = hasFeature(this.project, "feed");
    return isPost ? text.post.labels : { title: text.report.title, description: text.report.note };
  }

  /** The label for a field name from a server problem or a validation error. */
  titleOf(name: string, content: ReportText): string | undefined {
    const form = this.formOf(content);
    const field = form.fields.find(({ key }) => name === `fields.${key}`);
    return field ? describe(form, field).title : valueIn(this.labels, name);
  }

  /** Gives a draft that has no form yet the newest version, with the content type that was used last. */
  start(content: ReportText): ReportText {
    return content.form === undefined ? this.withForm(this.newest, this.last?.form, content) : content;
  }

  withContentType(key: string, content: ReportText): ReportText {
    return this.withForm(this.versionOf(content), key, content);
  }

  isOutdated({ form_version }: ReportText): boolean {
    return form_version !== undefined && this.newest !== undefined && form_version !== this.newest.version;
  }

  /** Moves the content to the newest form version, dropping the values of removed fields. */
  updated(content: ReportText): ReportText {
    const asked = this.newest?.forms.flatMap(({ fields }) => fields.map(({ key }) => key)) ?? [];
    return this.withForm(this.newest, content.form, {
      ...content,
      fields: filterValues(content.fields, (key) => asked.includes(key)),
    });
  }

  private withForm(forms: ProjectForms | undefined, key: string | undefined, content: ReportText): ReportText {
    const form = forms?.forms.find((form) => form.key === key) ?? forms?.forms[0];
    if (!form) return content;
    const kept = filterValues(this.last?.fields ?? {}, (key) =>
      form.fields.some((f) => f.key === key && f.keeps_last_value),
    );
    return { ...content, fields: { ...kept, ...content.fields }, form: form.key, form_version: forms?.version };
  }

  isCarried({ key, keeps_last_value }: FormField, content: ReportText): boolean {
    // A job that was proposed or chosen on the spot is not carried over, even if it is the last one again.
    if (key === jobField && this.job?.number === numberIn(content.fields) && !this.job.isAssumed) return false;
    const last = valueIn(this.last?.fields ?? {}, key);
    return Boolean(keeps_last_value && last) && valueIn(content.fields, key) === last;
  }

  /** Whether the content has a carried-over value or a content type that its author has not confirmed. */
  hasUnconfirmedValues(content: ReportText): boolean {
    if (this.job?.isAssumed && this.job.number === numberIn(content.fields)) return true;
    return this.contentTypes(content).length > 1 || this.formOf(content).fields.some((f) => this.isCarried(f, content));
  }

  isSameOccasionAsLast({ photos }: LocalReport): boolean {
    const { last } = this;
    return last !== undefined && photos.every((photo) => isSameOccasion(photo, [last]));
  }

  /** Validates the content. If `previous`, which the server may already have, is given, it is validated as an edit. */
  check(content: ReportText, previous?: ReportText): Validated {
    const form = this.formOf(content);
    const own = new Map(form.fields.map((field) => [field.key, field]));
    // Values of other content types stay in the draft, in case the user switches back, but are not sent.
    const isOfOtherType = (key: string): boolean =>
      !previous && !own.has(key) && this.contentTypes(content).some(({ fields }) => fields.some((f) => f.key === key));
    const fields = Object.fromEntries(
      Object.entries(filterValues(content.fields, (key) => !isOfOtherType(key))).map(([key, value]) => [
        key,
        own.get(key)?.kind === "choices" && typeof value === "string" ? linesOf(value) : value,
      ]),
    );
    const result = check(form, { ...content, fields, previous, requires_title: this.project?.settings.requires_title });

    // Send emptied fields explicitly, or the server would fill in their defaults.
    const blanks = form.fields
      .filter((field) => field.default !== undefined && !previous && !result.hidden.includes(field.key))
      .map(({ key }) => [key, ""]);
    const values = { ...Object.fromEntries(blanks), ...result.values };
    const named =
      previous || form === this.fallbackForm ? {} : { form: form.key, form_version: this.versionOf(content)?.version };
    const validated = { ...content, ...named, fields: values } as ReportText;
    return { ...result, isAccepted: Object.keys(result.complaints).length === 0, text: validated };
  }

  /** The content type and the required or carried-over values, to show above the Send button. */
  summary(content: ReportText): Labelled[] {
    const form = this.formOf(content);
    const type: Labelled[] = this.contentTypes(content).length > 1 ? [[text.form.contentType, formName(form)]] : [];
    return [...type, ...this.labelled(content, (field) => Boolean(field.keeps_last_value || field.is_required))];
  }

  /** The values that may be shared outside the project. None, until the phone knows which fields are private. */
  publicValues(content: ReportText): Labelled[] {
    const privateFields = this.project?.private_fields;
    if (!privateFields || this.formOf(content) === this.fallbackForm) return [];
    return this.labelled(content, ({ key }) => !privateFields.includes(key));
  }

  /** The titles of the private fields that will have a value. */
  privateTitles(content: ReportText): string[] {
    const [form, { values, hidden }] = [this.formOf(content), this.check(content)];
    return form.fields
      .filter(
        ({ key, is_private }) => (is_private || this.project?.private_fields?.includes(key)) && !hidden.includes(key),
      )
      .filter((field) => describe(form, field).is_automatic || asTyped(valueIn(values, field.key)))
      .map((field) => describe(form, field).title);
  }

  private labelled(content: ReportText, isWanted: (field: FormField) => boolean): Labelled[] {
    const [form, { values, hidden }] = [this.formOf(content), this.check(content, content.form ? undefined : content)];
    return form.fields
      .filter((field) => isWanted(field) && !hidden.includes(field.key))
      .map((field): Labelled => [describe(form, field).title, shownValue(field, valueIn(values, field.key))])
      .filter(([, value]) => value);
  }

  /** Puts the draft and the rest of its batch in the outbox. */
  async queue(draft: LocalReport, content: ReportText, { wasPutAway = false } = {}): Promise<void> {
    // Remember the values first, so that a photo taken a moment later does not start with the previous job.
    await this.remember(draft, content);
    const validated = this.check(content).text;
    const account = await readSetting("account");
    await changeDrafts(draft, (report) => {
      Object.assign(report, { text: validated, wasPutAway });
      attachConsent(report, account);
      markWaiting(report);
    });
  }

  /** Updates the remembered values if the edited report is the one that they came from. */
  async noteEdit(report: LocalReport, content: ReportText): Promise<void> {
    if (this.last?.batch === batchID(report)) await this.remember(report, content);
  }

  private async remember(report: LocalReport, content: ReportText): Promise<void> {
    if (!this.project) return;
    const { hidden } = this.check(content);
    const shown = this.formOf(content).fields.filter(({ key }) => !hidden.includes(key));
    const isKept = (key: string): boolean => shown.some((field) => field.key === key && field.keeps_last_value);
    const kept = Object.entries(filterValues(content.fields, isKept)).map(([key, value]) => [key, asTyped(value)]);
    const [userID, projectID] = [report.userID, this.project.id];
    await changeRecord("lastValues", [userID, projectID], (last) => ({
      userID,
      projectID,
      batch: batchID(report),
      form: content.form,
      fields: { ...filterValues(last?.fields ?? {}, (key) => !isKept(key)), ...Object.fromEntries(kept) },
      addedAt: Math.max(...report.photos.map(({ addedAt }) => addedAt)),
      position: positionOf(report),
    }));
  }
}
