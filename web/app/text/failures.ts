// Words the refusals of the server and Core from their reason and arguments. Without a sentence they stay English.
import { type Reasoned, RequestError } from "../../shared/api";
import { valueIn } from "../../shared/field-values";
import { fill } from "../../shared/fill";
import type { Failure } from "../storage/records/reports";
import { text } from ".";
import { fieldName } from "./presets";

const { refusals } = text;

/** Returns the sentence for a reason, or undefined if the language has none. `field` is the label of what is wrong. */
export function translatedRefusal({ reason = "", arguments: values }: Reasoned, field: string): string | undefined {
  if (!refusals) return undefined;
  const complaint = valueIn(refusals.complaints, reason);
  if (complaint) return fill(refusals.aboutField, { field, complaint: fill(complaint, values) });
  const sentence = valueIn(refusals.problems, reason);
  return sentence && fill(sentence, values);
}

/** Returns the sentence for one of Core's validation errors, about the field that people call `title`. */
export const complaintAbout = (title: string, complaint: Reasoned & { message: string }): string =>
  translatedRefusal(complaint, title) ?? `${title} ${complaint.message}.`;

/** Returns the sentence for a failed request. `title` is what people call the field that the server complained of. */
export function explain(failure: Failure, title?: string): string {
  const { status, code, message, field = "" } = failure;
  if (!code) return status === 0 ? text.errors.unreachable : text.errors.unexpected;
  const key = field.replace("fields.", "");
  // A path into the request, such as `photos.0.upload`, has no label.
  const name = title || (key.includes(".") ? field : fieldName(key));
  const complaint = failure.arguments?.complaint;
  return (
    translatedRefusal(failure, title || (valueIn(refusals?.fields ?? {}, field) ?? name)) ??
    (complaint ? `${name} ${complaint}.` : message)
  );
}

export const messageOf = (error: unknown): string => (error instanceof RequestError ? explain(error) : String(error));
