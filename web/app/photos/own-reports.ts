// The user's reports from this phone and from the server, which also has those that they sent from elsewhere.

import { useEffect, useState } from "react";
import { request } from "../../shared/api";
import type { Photo, Project, ReportFeature, SiteJob } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import { authorisation } from "../account/server";
import { usePatchedPosts } from "../feed/posts";
import { type Posts, usePosts } from "../feed/usePosts";
import { subjectOf } from "../jobs/headings";
import { isSameNumber, jobNumbered, labelOf, numberIn } from "../jobs/job-numbers";
import { applyReceipt } from "../outbox/receipt";
import { isOnline } from "../outbox/schedule";
import { write } from "../storage/database";
import { hasJobs } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { LocalPhoto, LocalReport } from "../storage/records/reports";
import { settled } from "../storage/requests";
import { contentsOf } from "../text/phrases";
import { shownValue } from "../text/presets";
import { useObserved } from "../ui/hooks";
import { sentVideoOf } from "../videos/sent-video";

export interface OwnReport {
  report: LocalReport;
  /** The server's copy of a report that is not on this phone. `report` is then made from it, and is not stored. */
  remote?: ReportFeature;
}

export const pageSize = 40;

/** The reports that have all the words of `search`, newest first. With no network, those on this phone. */
export function useOwnReports(
  local: LocalReport[],
  account: Account,
  project: Project | undefined,
  search: string,
): { items: OwnReport[]; server: Posts } {
  const words = useSettled(search.trim());
  const canAsk = useObserved(isOnline) && project && !account.isExpired && !account.user.is_anonymous;
  const query = new URLSearchParams({ author: account.user.name, ...(words && { q: words }) });
  const [answered, setAnswered] = useState<string>();
  const path = canAsk ? `/reports?${query}` : undefined;
  const server = usePosts({ slug: project?.slug ?? "" }, path, () => setAnswered(`${project?.slug}${path}`), pageSize);
  const found = usePatchedPosts((answered === `${project?.slug}${path}` && server.posts) || []);

  const [foundIDs, localIDs] = [found, local].map((all) => new Set(all.map(({ id }) => id)));
  const here = local
    .filter((report) => foundIDs?.has(report.id) || matches(report, words))
    .map((report) => ({ report }));
  const elsewhere = found.flatMap((remote) =>
    project && !localIDs?.has(remote.id) ? { report: localCopy(remote, account, project), remote } : [],
  );
  const items = [...here, ...elsewhere].sort((a, b) => b.report.createdAt - a.report.createdAt);
  return { items, server: path ? server : { ...server, isLoading: false, cursor: null, error: undefined } };
}

/**
 * A report's heading in a list. It starts with the project's first required value, such as a job number. An untitled
 * report of a job is headed by that job, whose name may be among `jobs`, and by what it shows.
 */
export function headline(report: LocalReport, { projects }: Account, jobs: SiteJob[] = []): string {
  const { title, description, fields } = report.correction ?? report.text;
  const project = projects.find(({ slug }) => slug === report.project);
  const [key = ""] = project?.settings.required_fields ?? [];
  const name = title || description || contentsOf(report.photos);
  const number = hasJobs(project) && numberIn(fields);
  if (number && !title) {
    const filed = report.outcome?.job;
    const job = jobNumbered(number, jobs) ?? (filed && isSameNumber(filed.number, number) ? filed : { number });
    return `${labelOf(job)} · ${subjectOf(report.shot, fields) || name}`;
  }
  return [shownValue({ key }, valueIn(fields, key)), name].filter(Boolean).join(" · ");
}

/** Stores a report from elsewhere, with its thumbnails. From then on the phone treats it like one that it has sent. */
export async function keepOnPhone(
  report: LocalReport,
  { properties }: ReportFeature,
  { token }: Account,
): Promise<void> {
  const load = async ({ thumbnail_url }: Photo): Promise<ArrayBuffer> =>
    (await request(thumbnail_url, { cache: "no-store", headers: authorisation(token) })).arrayBuffer();
  const pictures = await Promise.all(properties.photos.map(async (photo) => [photo.id, await load(photo)] as const));
  await write(async ({ reports, thumbnails }) => {
    if (await settled(reports.getKey(report.id))) return;
    reports.put(report);
    for (const [id, bytes] of pictures) thumbnails.put(bytes, id);
  });
}

/** The text, once it has stopped changing. */
function useSettled(typed: string): string {
  const [value, setValue] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setValue(typed), 250);
    return () => clearTimeout(timer);
  }, [typed]);
  return value;
}

const folded = (words: string): string => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function matches(report: LocalReport, words: string): boolean {
  if (!words) return true;
  const { title, description, fields } = report.correction ?? report.text;
  const values = Object.entries(fields).map(([key, value]) => shownValue({ key }, value));
  const all = folded(
    [title, description, report.place?.name, report.shot, report.outcome?.job?.name, ...values].join("\n"),
  );
  return folded(words)
    .split(/\s+/)
    .every((word) => all.includes(word));
}

export function localCopy(remote: ReportFeature, { user }: Account, project: Project): LocalReport {
  const { created_at, photos, task, title, description, fields } = remote.properties;
  const local = photos.map((photo) => localPhoto(photo, Date.parse(created_at), project));
  const report: LocalReport = {
    id: remote.id,
    userID: user.id,
    project: project.slug,
    createdAt: local[0]?.addedAt ?? Date.parse(created_at),
    state: "sent",
    wasSubmitted: true,
    // It was offered for sharing where it was made.
    wasAnnounced: true,
    omitsPosition: remote.geometry === null,
    task: task?.id,
    photos: local,
    text: { title, description, fields },
  };
  applyReceipt(remote, report);
  return report;
}

function localPhoto(photo: Photo, arrival: number, project: Project): LocalPhoto {
  const { capture, signature } = photo;
  const method = capture?.method === "taken" ? "taken" : "picked";
  const { latitude, longitude } = capture ?? {};
  const isMagnetic = method === "taken" && capture?.heading_reference === "magnetic_north";
  return {
    id: photo.id,
    name: photo.video?.file_name ?? photo.file_name ?? "photo.jpg",
    addedAt: capture?.device_time ? Date.parse(capture.device_time) : arrival,
    byteCount: (photo.video ?? photo).byte_count ?? 0,
    sha256: (photo.video ?? photo).sha256 ?? "",
    video: sentVideoOf(photo),
    method,
    // The server's reading of the record, because the signed text is whatever its sender chose.
    capture: {
      record: JSON.stringify({ ...capture, project_id: project.id }),
      signature: signature?.signature ?? undefined,
    },
    position: typeof latitude === "number" && typeof longitude === "number" ? { latitude, longitude } : undefined,
    heading: (isMagnetic ? capture.heading : photo.true_heading) ?? undefined,
    isUploaded: true,
  };
}
