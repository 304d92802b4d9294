// Asks which of the phone's reports have been erased, so that it keeps none of them.

import { RequestError } from "../../shared/api";
import type { ReportIDs } from "../../shared/api-types";
import { call, noteExpiry } from "../account/server";
import { forgetReports } from "../purge";
import { readAll, readSetting } from "../storage/database";
import type { Account, LocalReport } from "../storage/records";
import { allReports, changeReport, isUnsent } from "../storage/reports";

const idsAtOnce = 1000;
/** As long as a deleted project can be brought back. */
const orphanMilliseconds = 30 * 86_400_000;

export async function dropErased(): Promise<void> {
  const known = await Promise.all([readSetting("account"), readSetting("anonymous")]);
  const accounts = known.filter((account): account is Account => account !== undefined && !account.isExpired);
  const reports = (await allReports()).filter(({ state, wasSubmitted }) => state === "sent" || wasSubmitted);
  await noteOrphans(reports.filter(({ userID }) => !accounts.some(({ user }) => user.id === userID)));
  if (!navigator.onLine) return;

  const feeds = await readAll("feeds");
  for (const { user, token } of accounts) {
    const own = reports.filter(({ userID }) => userID === user.id);
    // The last feed can also hold what they posted from elsewhere.
    const posts = feeds.flatMap(({ project, posts }) =>
      posts
        .filter(({ properties }) => properties.author?.id === user.id)
        .map(({ id }) => ({ id, project: project.slug })),
    );
    for (const slug of new Set([...own, ...posts].map(({ project }) => project))) {
      const isThere = ({ project }: { project: string }): boolean => project === slug;
      try {
        await askAbout([...new Set([...own, ...posts].filter(isThere).map(({ id }) => id))], slug, token);
        for (const { id } of own.filter((report) => isThere(report) && report.orphanedAt))
          await changeReport(id, (report) => Object.assign(report, { orphanedAt: undefined }));
      } catch (error) {
        const isGone = error instanceof RequestError && error.code === "not_found";
        if (isGone || (await noteExpiry(error, token))) await noteOrphans(own.filter(isThere));
      }
    }
  }
}

async function askAbout(all: string[], slug: string, token: string): Promise<void> {
  for (let start = 0; start < all.length; start += idsAtOnce) {
    const ids = all.slice(start, start + idsAtOnce);
    const erased = await call<Partial<ReportIDs>>(token, "POST", `/projects/${slug}/erased-reports`, { ids });
    if (!erased.ids) throw RequestError.unexpected();
    await forgetReports(erased.ids);
  }
}

/** Nobody can tell the phone when these are erased, so in time it drops those of which nothing is unsent. */
async function noteOrphans(reports: LocalReport[]): Promise<void> {
  const sent = reports.filter((report) => !isUnsent(report));
  const now = Date.now();
  for (const { id } of sent.filter(({ orphanedAt }) => !orphanedAt || orphanedAt > now))
    await changeReport(id, (report) => Object.assign(report, { orphanedAt: now }));
  await forgetReports(sent.filter(({ orphanedAt = now }) => now - orphanedAt > orphanMilliseconds).map(({ id }) => id));
}
