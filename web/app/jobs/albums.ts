// Keeps the recent photos of the jobs that the user is likely to work on, for use offline.

import { useEffect } from "react";
import type { ReportFeatureCollection, SiteJob } from "../../shared/api-types";
import { call, markIfExpired } from "../account/server";
import { cacheDocuments } from "../documents/pages";
import { readRecord } from "../storage/database";
import { changeJobCaches, maxJobsWithPhotos } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { JobList, JobReport } from "../storage/records/jobs";
import { cacheJobPictures, jobReportOf } from "./job-pictures";
import type { NearJob } from "./proposal";

const maxPhotos = 24;
/** How many of the current job's photos are also kept large. */
const maxPreviews = 8;
const maxNearest = 3;
/** How long an album counts as fresh while its job has no newer report. */
const freshMilliseconds = 3600_000;

/** Fetches a job's newest photos. Unless `isForced`, a fresh album is left as it is. */
export async function fetchAlbum(
  account: Account,
  project: string,
  job: SiteJob,
  isForced = false,
): Promise<JobReport[]> {
  const [userID, now] = [account.user.id, Date.now()];
  const known = await readRecord("jobAlbums", [userID, job.id]);
  if (known && !isForced && known.latest === job.latest?.id && Math.abs(now - known.fetchedAt) < freshMilliseconds)
    return known.reports;
  const path = `/projects/${project}/reports?job=${job.id}&limit=${maxPhotos}`;
  const { features } = await call<ReportFeatureCollection>(account.token, "GET", path);
  const reports: JobReport[] = [];
  let room = maxPhotos;
  for (const report of features.map(jobReportOf)) {
    const photos = report.photos.slice(0, room);
    if (photos.length > 0) reports.push({ ...report, photos });
    room -= photos.length;
  }
  const album = { userID, project, job: job.id, latest: job.latest?.id, fetchedAt: now, reports };
  await changeJobCaches(({ jobAlbums }) => jobAlbums.put(album));
  return reports;
}

/** Fetches the photos and documents of the current job, the nearest ones and those of the user's crews, in that order. */
export function useAlbumsAhead(
  account: Account,
  list: JobList | undefined,
  current: SiteJob | undefined,
  nearest: NearJob[],
): void {
  const near = nearest.slice(0, maxNearest).filter(({ metres }) => Number.isFinite(metres));
  const own = nearest.filter(({ job }) => job.crew && list?.ownCrews.includes(job.crew.id));
  const candidates = new Set([current, ...[...near, ...own].map(({ job }) => job)]);
  // Two places stay free for jobs that the user has only looked at.
  const wanted = [...candidates]
    .flatMap((job) => (job?.latest || job?.documents?.length ? job : []))
    .slice(0, maxJobsWithPhotos - 2);
  const dependency = [list?.askedAt, current?.id, ...wanted.map(({ id }) => id).sort()].join();

  useEffect(() => {
    if (!list || account.isExpired || !navigator.onLine) return;
    let isWanted = true;
    const run = async (): Promise<void> => {
      for (const job of wanted.filter(({ latest }) => latest)) {
        if (!isWanted) return;
        const photos = (await fetchAlbum(account, list.project, job)).flatMap((report) => report.photos);
        const large = job === current ? photos.slice(0, maxPreviews).map(({ previewURL }) => previewURL) : [];
        await cacheJobPictures([...photos.map(({ thumbnailURL }) => thumbnailURL), ...large], account.token);
      }
      await cacheDocuments(
        wanted.flatMap(({ documents }) => documents ?? []),
        account.token,
        () => isWanted,
      );
    };
    run().catch((error: unknown) => markIfExpired(error, account.token));
    return () => {
      isWanted = false;
    };
  }, [dependency]);
}
