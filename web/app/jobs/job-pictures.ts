// Fetches and caches the pictures of jobs and work lists. `storage/job-caches.ts` deletes them.

import { request } from "../../shared/api";
import type { ReportFeature } from "../../shared/api-types";
import { authorisation } from "../account/server";
import { nameOf } from "../people/names";
import { jobPictureCache, trimJobPictures } from "../storage/job-caches";
import type { JobReport } from "../storage/records/jobs";
import { sentVideoOf } from "../videos/sent-video";

/** What the phone keeps of someone's report. */
export function jobReportOf({ id, properties }: ReportFeature): JobReport {
  const { title, shot, created_at, author, photos } = properties;
  return {
    id,
    title: shot ?? title,
    at: Date.parse(created_at),
    author: author ? nameOf(author) : undefined,
    photos: photos.map((photo) => ({
      id: photo.id,
      thumbnailURL: photo.thumbnail_url,
      previewURL: photo.preview_url,
      marks: photo.annotations?.marks,
      video: sentVideoOf(photo),
    })),
  };
}

async function load(url: string, token: string | undefined, onStored?: () => void): Promise<Blob> {
  const cache = await caches.open(jobPictureCache).catch(() => undefined);
  const cached = await cache?.match(url);
  if (cached) return cached.blob();
  // The browser's own cache would keep a second copy, which the app cannot delete.
  const options = { cache: "no-store", credentials: "omit", headers: authorisation(token ?? "") } as const;
  const picture = await (await request(url, options)).blob();
  if (picture.type.startsWith("image/")) {
    const headers = { "Content-Type": picture.type, "Content-Length": String(picture.size) };
    await cache?.put(url, new Response(picture, { headers })).then(onStored, () => undefined);
  }
  return picture;
}

export const loadJobPicture = (url: string, token: string | undefined): Promise<Blob> =>
  load(url, token, trimJobPictures);

/**
 * Fetches pictures in turn, until they fill `room`, and resolves to their size. It stops at the first that fails, since
 * the network or the access is then gone.
 */
export async function cacheJobPictures(
  urls: string[],
  token: string,
  room = Number.POSITIVE_INFINITY,
): Promise<number> {
  let bytes = 0;
  try {
    for (const url of urls) if (bytes < room) bytes += (await load(url, token)).size;
    return bytes;
  } finally {
    await trimJobPictures();
  }
}
