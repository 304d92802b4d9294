// Keeps the pages of jobs' documents for reading offline. `storage/job-caches.ts` deletes them.
import type { ReportDocument } from "../../shared/api-types";
import { cacheJobPictures } from "../jobs/job-pictures";
import { jobPictureCache, maxPageBytes, pageURLs } from "../storage/job-caches";

/** Fetches pages in order, until they fill most of their space. The rest is for pages that the user opens. */
export async function cacheDocuments(documents: ReportDocument[], token: string, isWanted = () => true): Promise<void> {
  let room = 0.8 * maxPageBytes;
  for (const document of documents)
    if (room > 0 && isWanted())
      room -= await cacheJobPictures([document.thumbnail_url, ...pageURLs(document)], token, room);
}

export async function countCachedPages(document: ReportDocument): Promise<number> {
  const hits = await Promise.all(pageURLs(document).map((url) => caches.match(url, { cacheName: jobPictureCache })));
  return hits.filter(Boolean).length;
}
