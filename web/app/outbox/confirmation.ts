import { batchID } from "../storage/drafts";
import type { LocalReport } from "../storage/records";
import { isUnsent } from "../storage/reports";
import { text } from "../text";

/** What the user has just done with a draft: sent its batch, or said instead that something is still there. */
export type Handover = { batch: string } | "sighting";

/** A few words on how that stands. None for a refusal, which has a notice of its own. */
export function confirmationOf(handover: Handover | undefined, reports: LocalReport[]): string | undefined {
  if (handover === "sighting") return text.around.thanks;
  const batch = reports.filter((report) => batchID(report) === handover?.batch);
  if (batch.length === 0 || batch.some(({ state }) => state === "draft" || state === "refused")) return undefined;
  return batch.some(isUnsent) ? text.camera.queued : text.photos.state.sent;
}
