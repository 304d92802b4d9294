// Removes from the phone what the server has erased, from every place in which the app keeps it.
import { copyRevision, picturesOf } from "../around/area-copy";
import { forgetPictures } from "../around/kept-pictures";
import { forgetFeedPictures } from "../feed/kept-feed";
import { amend, type Post } from "../feed/posts";
import { keysFrom, readAll, readSetting, type Stores, settled, write } from "./database";
import { batchID } from "./drafts";
import { allPaths, deletePath } from "./paths";
import type { LocalReport, Settings } from "./records";
import { allReports } from "./reports";
import { dropRecording } from "./voice-notes";

/** Rewrites the settings of one kind. Undefined removes one. */
async function revise<Kind extends "tile" | "feed" | "task" | "last" | "sighting">(
  kind: Kind,
  { settings }: Stores,
  change: (value: Settings[`${Kind}:`]) => Settings[`${Kind}:`] | undefined,
): Promise<void> {
  const range = keysFrom(`${kind}:`);
  const [keys, values] = await Promise.all([settled(settings.getAllKeys(range)), settled(settings.getAll(range))]);
  for (const [index, key] of keys.entries()) {
    const value = change(values[index]);
    if (value) settings.put(value, key);
    else settings.delete(key);
  }
}

const cardsOf = ({ properties }: Post): string[] => properties.photos.map(({ card_url }) => card_url);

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
      const report: LocalReport | undefined = await settled(stores.reports.get(id));
      if (!report) continue;
      for (const store of [stores.photos, stores.thumbnails]) for (const photo of report.photos) store.delete(photo.id);
      dropRecording(report, stores);
      stores.reports.delete(id);
      batches.add(batchID(report));
      ownProjects.add(report.project);
      if (report.outcome?.after_url) pictures.push(report.outcome.after_url);
    }
    // Where the map or the feed was last opened is often where the report was made.
    for (const slug of ownProjects) stores.settings.delete(`spot:${slug}`);
    await revise("last", stores, (last) => (batches.has(last.batch) ? undefined : last));
    await revise("sighting", stores, (sighting) => (gone.has(sighting.report) ? undefined : sighting));
    await revise("tile", stores, (tile) => ({ ...tile, reports: others(tile.reports, ({ id }) => id, picturesOf) }));
    await revise("feed", stores, (feed) => {
      const posts = others(feed.posts, ({ id }) => id, cardsOf);
      for (const { properties } of posts)
        properties.album &&= others(
          properties.album,
          ({ report_id }) => report_id,
          ({ card_url }) => [card_url],
        );
      return { ...feed, posts, spot: ownProjects.has(feed.project.slug) ? undefined : feed.spot };
    });
    await revise("task", stores, (local) => {
      const { task } = local;
      if (!task.stop || !gone.has(task.stop.report_id)) return local;
      if (task.stop.thumbnail_url) pictures.push(task.stop.thumbnail_url);
      // A stop's instructions quote its report.
      return {
        ...local,
        task: { ...task, instructions: "", point: null, stop: { ...task.stop, thumbnail_url: null } },
      };
    });
  });
  await Promise.all([forgetPictures(pictures), forgetFeedPictures(pictures)]);
  for (const id of ids) amend(id, null);
  copyRevision.set(copyRevision.get() + 1);
}

/** The copies of other people's reports in a project that the server no longer shows. */
export async function forgetCopies(slug: string): Promise<void> {
  const [tiles, feed] = await Promise.all([readAll<Settings["tile:"]>(`tile:${slug}:`), readSetting(`feed:${slug}`)]);
  await write(async ({ settings }) => {
    for (const key of [keysFrom(`tile:${slug}:`), `feed:${slug}`, `areas:${slug}`]) settings.delete(key);
  });
  await forgetPictures(tiles.flatMap(({ reports }) => reports.flatMap(picturesOf)));
  await forgetFeedPictures(feed?.posts.flatMap(cardsOf) ?? []);
}

/** All of someone who has deleted their account. What they had not sent could never be sent now. */
export async function forgetUser(userID: string): Promise<void> {
  const isOwn = (work: { userID: string }): boolean => work.userID === userID;
  await forgetReports((await allReports()).filter(isOwn).map(({ id }) => id));
  for (const { id } of (await allPaths()).filter(isOwn)) await deletePath(id);
  await write(async ({ settings }) => {
    for (const kind of ["key", "last", "recipients", "task", "sighting"])
      settings.delete(keysFrom(`${kind}:${userID}`));
  });
}
