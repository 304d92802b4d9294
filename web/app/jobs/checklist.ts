import type { SiteJob } from "../../shared/api-types";
import type { LocalReport } from "../storage/records/reports";
import { isSameNumber, numberIn } from "./job-numbers";

export interface Line {
  name: string;
  state: "open" | "draft" | "waiting" | "done";
}

export const isTicked = ({ state }: Line): boolean => state === "waiting" || state === "done";

export const isOfJob = (report: LocalReport, number: string): boolean =>
  isSameNumber(numberIn((report.correction ?? report.text).fields), number);

/**
 * A job's checklist as the server had it at `askedAt`, brought up to date with the user's reports in its project.
 * `rejected` is the project's status for a rejection.
 */
export function linesOf(job: SiteJob, askedAt: number, reports: LocalReport[], rejected?: string): Line[] {
  const isRejected = ({ outcome }: LocalReport): boolean => outcome !== undefined && outcome.status === rejected;
  return job.checklist.map(({ name, report_id }): Line => {
    const own = reports.filter((report) => report.shot === name && isOfJob(report, job.number));
    const isListed = report_id !== null && !own.some((report) => report.id === report_id && isRejected(report));
    // The list knows best about a report that had arrived before it: the office may have deleted that.
    const hasJustArrived = own.some((report) => (report.arrivedAt ?? -1) >= askedAt && !isRejected(report));
    if (isListed || hasJustArrived) return { name, state: "done" };
    const unsent = (["waiting", "draft"] as const).find((wanted) => own.some(({ state }) => state === wanted));
    return { name, state: unsent ?? "open" };
  });
}
