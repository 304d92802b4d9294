// Asks the server which of the phone's reports have been erased, and deletes those.

import { RequestError } from "../../shared/api";
import type { ReportIDs } from "../../shared/api-types";
import { call, markIfExpired } from "../account/server";
import { purgeReports } from "../purge";
import { readAll, readSetting } from "../storage/database";
import { cachedWork } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { allReports, changeReport, isUnsent } from "../storage/reports";

const idsPerRequest = 1000;
/** How long an orphaned report is kept: as long as a deleted project can be restored. */
const orphanMilliseconds = 30 * 86_400_000;

export async function purgeErasedReports(): Promise<void> {
  const known = await Promise.all([readSetting("account"), readSetting("anonymous")]);
  const accounts = known.filter((account): account is Account => account !== undefined && !account.isExpired);
  const reports = (await allReports()).filter(({ state, wasSubmitted }) => state === "sent" || wasSubmitted);
  await expireOrphans(reports.filter(({ userID }) => !accounts.some(({ user }) => user.id === userID)));
  if (!navigator.onLine) return;

  const [feeds, ofJobs] = [await readAll("feeds"), await cachedWork()];
  for (const { user, token } of accounts) {
    const own = reports.filter(({ userID }) => userID === user.id);
    // The cached feed can also hold what the user posted from another device.
    const posts = feeds.flatMap(({ project, posts }) =>
      posts
        .filter(({ properties }) => properties.author?.id === user.id)
        .map(({ id }) => ({ id, project: project.slug })),
    );
    const held = [...own, ...posts, ...ofJobs.filter(({ userID }) => userID === user.id)];
    for (const slug of new Set(held.map(({ project }) => project))) {
      const isThere = ({ project }: { project: string }): boolean => project === slug;
      try {
        await purgeIfErased([...new Set(held.filter(isThere).map(({ id }) => id))], slug, token);
        for (const { id } of own.filter((report) => isThere(report) && report.orphanedAt))
          await changeReport(id, (report) => Object.assign(report, { orphanedAt: undefined }));
      } catch (error) {
        const isGone = error instanceof RequestError && error.code === "not_found";
        if (isGone || (await markIfExpired(error, token))) await expireOrphans(own.filter(isThere));
      }
    }
  }
}

async function purgeIfErased(all: string[], slug: string, token: string): Promise<void> {
  for (let start = 0; start < all.length; start += idsPerRequest) {
    const ids = all.slice(start, start + idsPerRequest);
    const erased = await call<Partial<ReportIDs>>(token, "POST", `/projects/${slug}/erased-reports`, { ids });
    if (!erased.ids) throw RequestError.unexpected();
    await purgeReports(erased.ids);
  }
}

/**
 * Deletes fully sent reports 30 days after their project or sign-in has gone, as the phone cannot learn of their
 * erasure.
 */
async function expireOrphans(reports: LocalReport[]): Promise<void> {
  const sent = reports.filter((report) => !isUnsent(report));
  const now = Date.now();
  for (const { id } of sent.filter(({ orphanedAt }) => !orphanedAt || orphanedAt > now))
    await changeReport(id, (report) => Object.assign(report, { orphanedAt: now }));
  await purgeReports(sent.filter(({ orphanedAt = now }) => now - orphanedAt > orphanMilliseconds).map(({ id }) => id));
}
