// Deletes erased reports, removed projects and deleted users from every store and cache on the phone.

import type { ReportFeature } from "../shared/api-types";
import { evictFeedPictures } from "./feed/feed-cache";
import { cardURL, patchPost } from "./feed/posts";
import { mapCacheRevision, picturesOf } from "./report-map/map-cache";
import { evictPictures } from "./report-map/picture-cache";
import { readAll, readRecord, write } from "./storage/database";
import { batchID } from "./storage/drafts";
import { dropIncomingFile } from "./storage/file-parts";
import { dropFromJobCaches, pruneJobCaches } from "./storage/job-caches";
import { allPaths, deletePath } from "./storage/paths";
import { allReports, deleteReport } from "./storage/reports";
import { settled, startingWith } from "./storage/requests";

const cardsOf = ({ properties }: ReportFeature): string[] => properties.photos.map(cardURL);

export async function purgeReports(ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const gone = new Set(ids);
  const pictures: string[] = [];
  /** Filters out the purged items, and collects the URLs of their pictures. */
  const others = <Item>(items: Item[], idOf: (item: Item) => string, urlsOf: (item: Item) => string[]): Item[] => {
    for (const item of items) if (gone.has(idOf(item))) pictures.push(...urlsOf(item));
    return items.filter((item) => !gone.has(idOf(item)));
  };

  await write(async (stores) => {
    const batches = new Set(ids);
    const ownProjects = new Set<string>();
    for (const id of ids) {
      const report = await settled(stores.reports.get(id));
      if (!report) continue;
      deleteReport(report, stores);
      batches.add(batchID(report));
      ownProjects.add(report.project);
      if (report.outcome?.after_url) pictures.push(report.outcome.after_url);
    }
    await dropFromJobCaches(gone, stores);
    // The last position of the map or the feed often reveals where the report was made.
    for (const slug of ownProjects) stores.mapCentres.delete(slug);
    for (const { userID, projectID, batch } of await settled(stores.lastValues.getAll()))
      if (batches.has(batch)) stores.lastValues.delete([userID, projectID]);
    for (const { userID, report } of await settled(stores.sightings.getAll()))
      if (gone.has(report)) stores.sightings.delete([userID, report]);
    for (const tile of await settled(stores.mapTiles.getAll()))
      stores.mapTiles.put({ ...tile, reports: others(tile.reports, ({ id }) => id, picturesOf) });
    for (const feed of await settled(stores.feeds.getAll())) {
      const posts = others(feed.posts, ({ id }) => id, cardsOf);
      for (const { properties } of posts)
        properties.album &&= others(
          properties.album,
          ({ report_id }) => report_id,
          ({ card_url }) => [card_url],
        );
      stores.feeds.put({ ...feed, posts, spot: ownProjects.has(feed.project.slug) ? undefined : feed.spot });
    }
    for (const local of await settled(stores.tasks.getAll())) {
      const { task } = local;
      if (!task.stop || !gone.has(task.stop.report_id)) continue;
      if (task.stop.thumbnail_url) pictures.push(task.stop.thumbnail_url);
      // A stop's instructions quote its report.
      stores.tasks.put({
        ...local,
        task: { ...task, instructions: "", point: null, stop: { ...task.stop, thumbnail_url: null } },
      });
    }
  });
  await Promise.all([evictPictures(pictures), evictFeedPictures(pictures), pruneJobCaches()]);
  for (const id of ids) patchPost(id, null);
  mapCacheRevision.set(mapCacheRevision.get() + 1);
}

/** Deletes the cached map, feed and areas of a project that the user can no longer see. */
export async function purgeProjectCache(slug: string): Promise<void> {
  const [tiles, feed] = await Promise.all([readAll("mapTiles", startingWith(slug)), readRecord("feeds", slug)]);
  await write(async ({ mapTiles, feeds, areas }) => {
    mapTiles.delete(startingWith(slug));
    for (const store of [feeds, areas]) store.delete(slug);
  });
  await evictPictures(tiles.flatMap(({ reports }) => reports.flatMap(picturesOf)));
  await evictFeedPictures(feed?.posts.flatMap(cardsOf) ?? []);
}

/** Deletes all data of a user who has deleted their account, including unsent work, which could never be sent now. */
export async function purgeUser(userID: string): Promise<void> {
  const isOwn = (work: { userID: string }): boolean => work.userID === userID;
  await purgeReports((await allReports()).filter(isOwn).map(({ id }) => id));
  for (const { id } of (await readAll("incomingFiles")).filter(isOwn)) await dropIncomingFile(id);
  for (const { id } of (await allPaths()).filter(isOwn)) await deletePath(id);
  await write(async ({ deviceKeys, recipients, lastValues, tasks, sightings, decisions }) => {
    for (const store of [deviceKeys, recipients]) store.delete(userID);
    for (const store of [lastValues, tasks, sightings, decisions]) store.delete(startingWith(userID));
  });
}
