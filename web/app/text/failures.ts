import { RequestError } from "../../shared/api";
import type { Failure } from "../storage/records";
import { text } from ".";
import { fieldName } from "./presets";
import { translatedRefusal } from "./translate-refusals";

/** `title` is what people call the field that the server has complained of. */
export function explain({ status, code, message, field }: Failure, title?: string): string {
  if (!code) return status === 0 ? text.errors.unreachable : text.errors.unexpected;
  const translated = translatedRefusal({ code, message, field }, title);
  if (translated) return translated;
  // The server names a field as its API does.
  if (title && field && message.startsWith(field)) return title + message.slice(field.length);
  return message.replace(/^(?:fields\.)?(\w+)(?= (?:must|is) )/, (_, key) => fieldName(key));
}

export const messageOf = (error: unknown): string => (error instanceof RequestError ? explain(error) : String(error));
