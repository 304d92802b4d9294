// Each saved map is a cache of its own, which holds its tiles and its record.
import { Observable } from "../observable";
import type { Account } from "./records/account";

export interface SavedMap {
  /** The cache's name. */
  id: string;
  project: string;
  /** The view that the user chose. The map of their tasks and jobs has none. */
  bbox?: string;
  createdAt: number;
  /** `waiting` goes on by itself when there is a network. `full` has reached its size, or the phone's. */
  state: "waiting" | "saved" | "paused" | "full" | "gaveWay";
  tileCount: number;
  savedCount: number;
  bytes: number;
  /** Changes with everything that decides which tiles it should have. */
  signature?: string;
}

const prefix = "trigpoint-tiles/";
const recordKey = "/app/saved-map";

/** A tile is kept without the version in its address, so that it still shows until a newer one has arrived. */
export const tileKey = (url: string): string => url.replace(/\?.*/, "");

/** Counts changes of the records. */
export const savedMapRevision = new Observable(0);
/** The downloads that are under way, by the map's id. */
export const downloads = new Map<string, { stop: AbortController; end: Promise<void> }>();

export const mapCacheName = ({ user }: Account, slug: string, part: string): string =>
  `${prefix}${user.id}/${slug}/${part}`;

/** Some browsers have no caches in private mode. */
const cacheNames = async (): Promise<string[]> =>
  (await caches.keys().catch(() => [])).filter((name) => name.startsWith(prefix));

export async function savedMaps(): Promise<SavedMap[]> {
  const found = await Promise.all(
    (await cacheNames()).map(async (cacheName) => (await caches.match(recordKey, { cacheName }))?.json()),
  );
  return found.filter(Boolean);
}

export async function storeSavedMap(map: SavedMap): Promise<void> {
  await (await caches.open(map.id)).put(recordKey, new Response(JSON.stringify(map)));
  savedMapRevision.set(savedMapRevision.get() + 1);
}

export async function stopDownload(id: string): Promise<void> {
  const download = downloads.get(id);
  download?.stop.abort();
  await download?.end;
}

/** Deletes tiles one by one. A cache that is deleted whole keeps its space until its objects have been collected. */
export async function deleteTiles(id: string, kept = new Set<string>()): Promise<void> {
  const cache = await caches.open(id);
  for (const { url } of await cache.keys()) {
    const path = url.slice(location.origin.length);
    if (path !== recordKey && !kept.has(path)) await cache.delete(url);
  }
}

export async function removeSavedMap(id: string): Promise<void> {
  await stopDownload(id);
  await deleteTiles(id);
  await caches.delete(id);
  savedMapRevision.set(savedMapRevision.get() + 1);
}

/** Deletes the maps of other users, and of projects that this one can no longer see. */
export async function pruneSavedMaps(account: Account | undefined): Promise<void> {
  for (const name of await cacheNames())
    if (!account?.projects.some(({ slug }) => name.startsWith(mapCacheName(account, slug, ""))))
      await removeSavedMap(name);
}

/** Deletes every saved tile, to make room for the user's own work. Resolves to whether there were any. */
export async function giveWay(): Promise<boolean> {
  const running = [...downloads.keys()];
  await Promise.all(running.map(stopDownload));
  const filled = (await savedMaps()).filter(({ id, bytes }) => bytes > 0 || running.includes(id));
  for (const { id } of filled) await deleteTiles(id);
  for (const map of filled)
    await storeSavedMap({ ...map, state: "gaveWay", savedCount: 0, bytes: 0 }).catch(() => undefined);
  return filled.length > 0;
}
