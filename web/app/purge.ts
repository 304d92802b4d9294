// Removes from the phone what the server has erased, from every place in which the app keeps it.

import type { ReportFeature } from "../shared/api-types";
import { copyRevision, picturesOf } from "./around/area-copy";
import { forgetPictures } from "./around/kept-pictures";
import { forgetFeedPictures } from "./feed/kept-feed";
import { amend, cardURL } from "./feed/posts";
import { readAll, readRecord, write } from "./storage/database";
import { batchID } from "./storage/drafts";
import { allPaths, deletePath } from "./storage/paths";
import { allReports, deleteReport } from "./storage/reports";
import { settled, startingWith } from "./storage/requests";

const cardsOf = ({ properties }: ReportFeature): string[] => properties.photos.map(cardURL);

export async function forgetReports(ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const gone = new Set(ids);
  const pictures: string[] = [];
  /** Notes the pictures of what it leaves out. */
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
      for (const store of [stores.photos, stores.thumbnails]) for (const photo of report.photos) store.delete(photo.id);
      deleteReport(id, stores);
      batches.add(batchID(report));
      ownProjects.add(report.project);
      if (report.outcome?.after_url) pictures.push(report.outcome.after_url);
    }
    // Where the map or the feed was last opened is often where the report was made.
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
  await Promise.all([forgetPictures(pictures), forgetFeedPictures(pictures)]);
  for (const id of ids) amend(id, null);
  copyRevision.set(copyRevision.get() + 1);
}

/** The copies of other people's reports in a project that the server no longer shows. */
export async function forgetCopies(slug: string): Promise<void> {
  const [tiles, feed] = await Promise.all([readAll("mapTiles", startingWith(slug)), readRecord("feeds", slug)]);
  await write(async ({ mapTiles, feeds, areas }) => {
    mapTiles.delete(startingWith(slug));
    for (const store of [feeds, areas]) store.delete(slug);
  });
  await forgetPictures(tiles.flatMap(({ reports }) => reports.flatMap(picturesOf)));
  await forgetFeedPictures(feed?.posts.flatMap(cardsOf) ?? []);
}

/** All of someone who has deleted their account. What they had not sent could never be sent now. */
export async function forgetUser(userID: string): Promise<void> {
  const isOwn = (work: { userID: string }): boolean => work.userID === userID;
  await forgetReports((await allReports()).filter(isOwn).map(({ id }) => id));
  for (const { id } of (await allPaths()).filter(isOwn)) await deletePath(id);
  await write(async ({ deviceKeys, recipients, lastValues, tasks, sightings }) => {
    for (const store of [deviceKeys, recipients]) store.delete(userID);
    for (const store of [lastValues, tasks, sightings]) store.delete(startingWith(userID));
  });
}
