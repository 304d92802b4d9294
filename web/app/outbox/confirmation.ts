import { batchID } from "../storage/drafts";
import type { LocalReport } from "../storage/records/reports";
import { isUnsent } from "../storage/reports";
import { text } from "../text";

/** What the user has just done with a draft: sent its batch, or confirmed an existing report instead. */
export type SendAction = { batch: string } | "sighting";

/** The message that confirms the action. Undefined for a refusal, which has its own notice. */
export function confirmationOf(sendAction: SendAction | undefined, reports: LocalReport[]): string | undefined {
  if (sendAction === "sighting") return text.around.thanks;
  const batch = reports.filter((report) => batchID(report) === sendAction?.batch);
  if (batch.length === 0 || batch.some(({ state }) => state === "draft" || state === "refused")) return undefined;
  return batch.some(isUnsent) ? text.camera.queued : text.photos.state.sent;
}
