// Decides what the phone may keep of jobs and work lists, which hold other people's photos, and deletes the rest.
import type { Project, ReportDocument } from "../../shared/api-types";
import { Observable } from "../observable";
import { read, type Stores, writeQuietly } from "./database";
import type { Account } from "./records/account";
import type { JobPhoto, JobReport } from "./records/jobs";
import { settled } from "./requests";

export const jobPictureCache = "trigpoint-jobs";
/** For how many jobs photos are kept. */
export const maxJobsWithPhotos = 12;
const maxPictureBytes = 50_000_000;
/** The space for the pages of documents, which do not compete with photos for it. */
export const maxPageBytes = 100_000_000;

/** Counts changes of these caches. They are too large to be read again with every other write. */
export const jobCacheRevision = new Observable(0);

/** Counts the times that the cached pictures may have changed. */
export const jobPictureRevision = new Observable(0);

export const pageURLs = ({ pages_url, page_count }: ReportDocument): string[] =>
  Array.from({ length: page_count }, (_, index) => `${pages_url}/${index + 1}`);

export const hasJobs = (project: Project | undefined): boolean => project?.can?.includes("see_jobs") ?? false;

export const isReviewedInApp = (project: Project | undefined): boolean =>
  hasJobs(project) && Boolean(project?.settings.review && project.can?.includes("review"));

/**
 * Makes a change, and then deletes whatever the signed-in user may not see. Both are one transaction, so that an
 * answer which arrives after a sign-out is not kept.
 */
export async function changeJobCaches(change?: (stores: Stores) => unknown): Promise<void> {
  await writeQuietly(async (stores) => {
    await change?.(stores);
    await dropForbidden(stores);
  });
  jobCacheRevision.set(jobCacheRevision.get() + 1);
  await trimJobPictures();
}

export const pruneJobCaches = (): Promise<void> => changeJobCaches();

async function dropForbidden({
  settings,
  jobLists,
  jobChoices,
  jobAlbums,
  workLists,
  decisions,
}: Stores): Promise<void> {
  const account = (await settled(settings.get("account"))) as Account | undefined;
  const projectOf = ([userID, slug]: [string, string]): Project | undefined =>
    userID === account?.user.id ? account.projects.find((project) => project.slug === slug) : undefined;

  for (const store of [jobLists, jobChoices])
    for (const key of await settled(store.getAllKeys())) if (!hasJobs(projectOf(key))) store.delete(key);
  // With an expired sign-in the user still takes photos, and so needs the jobs, but nobody else's photos.
  for (const key of await settled(workLists.getAllKeys()))
    if (account?.isExpired || !isReviewedInApp(projectOf(key))) workLists.delete(key);
  for (const { id, userID, project, isSent } of await settled(decisions.getAll()))
    if (isSent && !isReviewedInApp(projectOf([userID, project]))) decisions.delete([userID, id]);

  const lists = account?.isExpired ? [] : await settled(jobLists.getAll());
  const listed = new Set(lists.flatMap(({ userID, jobs }) => jobs.map(({ id }) => `${userID} ${id}`)));
  const albums = (await settled(jobAlbums.getAll())).sort((a, b) => b.fetchedAt - a.fetchedAt);
  const kept = albums.filter(({ userID, job }) => listed.has(`${userID} ${job}`)).slice(0, maxJobsWithPhotos);
  for (const album of albums) if (!kept.includes(album)) jobAlbums.delete([album.userID, album.job]);
}

/** The reports of every cached album and work list. */
export function cachedWork(): Promise<{ userID: string; project: string; id: string; photos: JobPhoto[] }[]> {
  return read(async ({ jobAlbums, workLists }) => {
    const [albums, lists] = await Promise.all([settled(jobAlbums.getAll()), settled(workLists.getAll())]);
    return [...albums, ...lists].flatMap(({ userID, project, reports }) =>
      reports.map(({ id, photos }: JobReport) => ({ userID, project, id, photos })),
    );
  });
}

/** The documents of every cached job and work list. An expired sign-in keeps the jobs, but none of these. */
function cachedDocuments(): Promise<ReportDocument[]> {
  return read(async ({ settings, jobLists, workLists }) => {
    if (((await settled(settings.get("account"))) as Account | undefined)?.isExpired) return [];
    const jobs = (await settled(jobLists.getAll())).flatMap((list) => list.jobs);
    const reports = (await settled(workLists.getAll())).flatMap((list) => list.reports);
    return [...jobs, ...reports].flatMap(({ documents }) => documents ?? []);
  });
}

/** Removes erased reports from the caches, with the decisions about them. */
export async function dropFromJobCaches(gone: Set<string>, stores: Stores): Promise<void> {
  const isKept = ({ id }: { id: string }): boolean => !gone.has(id);
  for (const album of await settled(stores.jobAlbums.getAll()))
    stores.jobAlbums.put({ ...album, reports: album.reports.filter(isKept) });
  for (const list of await settled(stores.workLists.getAll()))
    stores.workLists.put({ ...list, reports: list.reports.filter(isKept) });
  for (const { userID, id, report } of await settled(stores.decisions.getAll()))
    if (gone.has(report)) stores.decisions.delete([userID, id]);
  for (const list of await settled(stores.jobLists.getAll())) {
    for (const job of list.jobs) {
      if (job.latest && !isKept(job.latest)) job.latest = null;
      for (const line of job.checklist) if (gone.has(line.report_id ?? "")) line.report_id = null;
    }
    stores.jobLists.put(list);
  }
}

let nextTrim: Promise<void> | undefined;
let lastTrim = Promise.resolve();

/** Deletes the pictures that no record names, and those beyond the size limits. Calls that wait share one run. */
export function trimJobPictures(): Promise<void> {
  nextTrim ??= lastTrim.then(() => {
    nextTrim = undefined;
    // Some browsers have no cache in private mode.
    return trim().catch(() => undefined);
  });
  lastTrim = nextTrim;
  return nextTrim;
}

async function trim(): Promise<void> {
  if (!(await caches.has(jobPictureCache))) return;
  const cache = await caches.open(jobPictureCache);
  const newestFirst = [...(await cache.keys())].reverse().map(({ url }) => url);
  const photos = (await cachedWork()).flatMap((report) => report.photos);
  const documents = await cachedDocuments();
  const kept = new Set<string>();
  /** Keeps as much as fits, of the first group before the second. */
  const keep = async (room: number, ...groups: string[][]): Promise<void> => {
    let bytes = 0;
    for (const group of groups) {
      const urls = new Set(group.map((url) => new URL(url, location.href).href));
      for (const url of newestFirst.filter((cached) => urls.has(cached))) {
        bytes += Number((await cache.match(url))?.headers.get("Content-Length") ?? 0);
        if (bytes <= room) kept.add(url);
      }
    }
  };
  await keep(
    maxPictureBytes,
    photos.map(({ thumbnailURL }) => thumbnailURL),
    photos.map(({ previewURL }) => previewURL),
  );
  await keep(
    maxPageBytes,
    documents.map(({ thumbnail_url }) => thumbnail_url),
    documents.flatMap(pageURLs),
  );
  for (const url of newestFirst) if (!kept.has(url)) await cache.delete(url);
  jobPictureRevision.set(jobPictureRevision.get() + 1);
}
