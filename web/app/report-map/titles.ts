import type { MapReport } from "../../shared/api-types";
import { stored } from "../state";
import { text } from "../text";
import { capitalised, shownValue } from "../text/presets";

/**
 * A map report's title, or "". One that awaits release has no title, so the author's local title or its kind is used.
 */
export function titleOf({ id, title, awaits_release, fields }: MapReport): string {
  if (title || !awaits_release) return title;
  const own = stored.get().reports.find((report) => report.id === id)?.text.title;
  return own || capitalised(shownValue({ key: "kind" }, fields.kind)) || text.around.unreleased;
}
