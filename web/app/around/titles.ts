import type { MapReport } from "../../shared/api-types";
import { stored } from "../state";
import { text } from "../text";
import { capitalised, shownValue } from "../text/presets";

/** Empty if it has none. One that awaits release comes with no title, so it goes by its author's own or by its kind. */
export function titleOf({ id, title, awaits_release, fields }: MapReport): string {
  if (title || !awaits_release) return title;
  const own = stored.get().reports.find((report) => report.id === id)?.text.title;
  return own || capitalised(shownValue({ key: "kind" }, fields.kind)) || text.around.unreleased;
}
