// Translates the English messages of the server and Core, by the patterns in refusals.ts.
import { valueIn } from "../../shared/field-values";
import type { Failure } from "../storage/records";
import { text } from ".";
import { fieldName } from "./presets";
import { complaints, problems } from "./refusals";

function reworded<Key extends string>(
  english: string,
  patterns: Record<Key, RegExp>,
  sentences: Record<Key, string> | undefined,
): string | undefined {
  for (const key in sentences) {
    const match = patterns[key as Key].exec(english);
    if (match) return sentences[key as Key].replace(/\$(\d)/g, (_, group: string) => match[Number(group)] ?? "");
  }
  return undefined;
}

/** The whole sentence, of the field that people call `title`. */
export const complaintAbout = (title: string, complaint: string): string =>
  text.form.complaint(title, reworded(complaint, complaints, text.refusals?.complaints) ?? complaint);

/** Undefined where the server's own words must do. */
export function translatedRefusal(
  { code, message, field }: Omit<Failure, "status">,
  title?: string,
): string | undefined {
  const { refusals } = text;
  if (!refusals || code !== "invalid_field" || !field)
    return reworded(`${code} ${message}`, problems, refusals?.problems);
  const complaint = reworded(message.slice(field.length + 1, -1), complaints, refusals.complaints);
  const name = title || (valueIn(refusals.fields, field) ?? fieldName(field.replace("fields.", "")));
  return complaint && text.form.complaint(name, complaint);
}

/** The check of a nickname answers with a problem's detail alone. */
export function nicknameComplaint(message: string): string {
  const field = "A nickname";
  const code = message.startsWith(field) ? "invalid_field" : "name_taken";
  return translatedRefusal({ code, message, field }, text.nickname.label) ?? message;
}
