// Sends a reviewer's decisions. Each has an id, so it can be repeated, and names the version that the
// reviewer saw, so the server refuses it if the report has changed since.
import { RequestError } from "../../shared/api";
import type { ReportFeature, ReviewDraft } from "../../shared/api-types";
import { call, markIfExpired } from "../account/server";
import { changeRecord } from "../storage/database";
import { decisionsOf, isUnderWay } from "../storage/decisions";
import type { Account } from "../storage/records/account";
import type { Decision } from "../storage/records/jobs";

/** Sends the queued decisions in their order. Resolves to whether any needs a retry. */
export async function sendDecisions({ token, user }: Account): Promise<boolean> {
  const waiting = new Set<string>();
  for (const { id, project, report, action, text, version } of (await decisionsOf(user.id)).filter(isUnderWay)) {
    if (waiting.has(report)) continue;
    const note = (values: Partial<Decision>): Promise<void> =>
      changeRecord("decisions", [user.id, id], (decision) => decision && { ...decision, ...values });
    try {
      const review: ReviewDraft = { id, action, text, version };
      const path = `/projects/${project}/reports/${report}/reviews`;
      if ((await call<Partial<ReportFeature>>(token, "POST", path, review)).id !== report)
        throw RequestError.unexpected();
      await note({ isSent: true });
    } catch (error) {
      if (await markIfExpired(error, token)) return false;
      if (error instanceof RequestError && error.isRefusal) await note({ failure: error.record });
      else waiting.add(report);
    }
  }
  return waiting.size > 0;
}
