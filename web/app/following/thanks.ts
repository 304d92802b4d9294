import { handlesReports } from "../state";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";

const freshMilliseconds = 7 * 86_400_000;

/** Whether this is a resident's report that has arrived, and its author has not dismissed the thanks for it. */
export function awaitsThanks({ project: slug, arrivedAt, wasAnnounced }: LocalReport, account: Account): boolean {
  if (wasAnnounced || arrivedAt === undefined || Date.now() - arrivedAt > freshMilliseconds) return false;
  const project = account.projects.find((one) => one.slug === slug);
  return handlesReports(project) && !project?.role;
}
