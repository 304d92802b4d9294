// Fetches the status and reviews of sent reports, and stores them for offline use.

import { RequestError } from "../../shared/api";
import type { ReportFeatureCollection, ReviewDraft } from "../../shared/api-types";
import { call, markIfExpired } from "../account/server";
import { fetchForms } from "../forms/form-store";
import { purgeReports } from "../purge";
import { readSetting, write } from "../storage/database";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { allReports } from "../storage/reports";
import { settled } from "../storage/requests";
import { purgeErasedReports } from "./erasures";
import { applyReceipt, pathOf, type Receipt } from "./receipt";

const watchedMilliseconds = 30 * 86_400_000;
const pauseMilliseconds = 60_000;
const [pageSize, maxPages] = [25, 4];

let lastRefresh = Number.NEGATIVE_INFINITY;

function hasStatus(kind: "approved" | "rejected", { project, outcome }: LocalReport, account: Account): boolean {
  const statuses = account.projects.find(({ slug }) => slug === project)?.settings.review;
  return outcome !== undefined && outcome.status === statuses?.[kind];
}

export const isApproved = (report: LocalReport, account: Account): boolean => hasStatus("approved", report, account);
export const isRejected = (report: LocalReport, account: Account): boolean => hasStatus("rejected", report, account);

/** A key that changes whenever the report gets another status or review. */
export const outcomeKey = ({ outcome }: LocalReport): string | undefined =>
  outcome && `${outcome.status} ${outcome.review?.at ?? ""}`;

/** Refreshes recent reports that are not approved yet, at most once a minute. Others are refreshed when opened. */
export function refreshOutcomes(): Promise<void> {
  return whenOnline(async (account) => {
    if (performance.now() - lastRefresh < pauseMilliseconds) return;
    const watched = (await allReports()).filter(
      (report) =>
        report.userID === account.user.id &&
        report.state === "sent" &&
        Date.now() - report.createdAt < watchedMilliseconds &&
        !isApproved(report, account),
    );
    if (watched.length === 0) return;
    lastRefresh = performance.now();
    for (const { slug } of account.projects) {
      const awaited = new Set<string | undefined>(
        watched.filter(({ project }) => project === slug).map(({ id }) => id),
      );
      let cursor: string | null = "";
      // Reports are counted, not pages, because a page of large ones ends early.
      for (let seen = 0; seen < maxPages * pageSize && awaited.size > 0 && cursor !== null; ) {
        const query: string = `author=${encodeURIComponent(account.user.name)}&limit=${pageSize}&cursor=${encodeURIComponent(cursor)}`;
        const { features, next_cursor } = await call<ReportFeatureCollection>(
          account.token,
          "GET",
          `/projects/${slug}/reports?${query}`,
        );
        await store(features);
        for (const { id } of features) awaited.delete(id);
        seen += features.length;
        cursor = next_cursor;
      }
    }
    await fetchForms(account);
  });
}

export function refreshOutcome(report: LocalReport): Promise<void> {
  return whenOnline(async (account) => {
    try {
      await store([await call<Receipt>(account.token, "GET", pathOf(report))]);
    } catch (error) {
      if (error instanceof RequestError && error.code === "not_found") await purgeErasedReports();
      throw error;
    }
    await fetchForms(account);
  });
}

/** Puts a rejected report back on the reviewers' work list. */
export async function reopen(report: LocalReport, { token }: Account): Promise<void> {
  const review: ReviewDraft = { action: "reopen", version: report.outcome?.version };
  // Refresh after a conflict too, so that the author sees what has changed.
  await call(token, "POST", `${pathOf(report)}/reviews`, review).finally(() => refreshOutcome(report));
}

/** Deletes a sent report on the server, and then on this phone. */
export async function withdraw(report: LocalReport, { token }: Account): Promise<void> {
  await call(token, "DELETE", pathOf(report));
  await purgeReports([report.id]);
}

async function whenOnline(work: (account: Account) => Promise<void>): Promise<void> {
  const account = await readSetting("account");
  if (account && !account.isExpired && navigator.onLine)
    await work(account).catch((error: unknown) => markIfExpired(error, account.token));
}

function store(receipts: Receipt[]): Promise<void> {
  return write(async ({ reports }) => {
    for (const receipt of receipts) {
      const report = await settled(reports.get(receipt.id ?? ""));
      if (report?.state !== "sent") continue;
      applyReceipt(receipt, report);
      reports.put(report);
    }
  });
}
