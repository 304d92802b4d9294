// Fills a saved map with the tiles that the server lists. What is there already stays, so any run resumes the last.
import type { OfflineMap } from "../../shared/api-types";
import { call } from "../account/server";
import { comfortableBytes, estimateFreeBytes } from "../sensors/storage-space";
import type { Account } from "../storage/records/account";
import { deleteTiles, downloads, type SavedMap, savedMapRevision, storeSavedMap, tileKey } from "../storage/saved-maps";
import { tileRequest } from "./layers";

/** Maps stop well before the phone is short of space, so that they need not give way at the next photo. */
const minFreeBytes = 1.5 * comfortableBytes;
const tileLifetime = 30 * 86_400_000;
const tilesAtOnce = 2;
/** How many tiles lie between two notes of the progress. */
const tilesPerStep = 20;
const maxFailuresInARow = 50;
const sampleSize = 16;

export async function fetchTileList({ token }: Account, slug: string, bbox = ""): Promise<string[]> {
  return (await call<OfflineMap>(token, "GET", `/projects/${slug}/offline-map?bbox=${bbox}`)).tiles;
}

/** Estimates a map's size from tiles that are spread evenly over its list. */
export async function estimateBytes(urls: string[], account: Account): Promise<number> {
  const count = Math.min(sampleSize, urls.length);
  let bytes = 0;
  for (let index = 0; index < count; index += 1)
    bytes += (await fetchTile(urls[Math.floor(((index + 0.5) * urls.length) / count)] ?? "", account))?.size ?? 0;
  return count && (bytes / count) * urls.length;
}

/** Resolves to undefined where the layer has no tile. */
async function fetchTile(url: string, account: Account, signal?: AbortSignal): Promise<Blob | undefined> {
  const response = await fetch(url, { ...tileRequest(account), signal });
  if (response.headers.has("Trigpoint-Tile") || response.status === 404) return undefined;
  const picture = await response.blob();
  // A Wi-Fi login page also answers with 200.
  if (!response.ok || !picture.type.startsWith("image/")) throw new Error(`The tile has status ${response.status}`);
  return picture;
}

/** Starts a download unless the map has one, and resolves when it has ended, for whatever reason. */
export function download(map: SavedMap, account: Account, maxBytes = Number.POSITIVE_INFINITY): Promise<void> {
  const running = downloads.get(map.id);
  if (running) return running.end;
  const stop = new AbortController();
  const end = fill({ ...map, state: "waiting" }, account, maxBytes, stop.signal)
    .catch(() => undefined)
    .finally(() => {
      downloads.delete(map.id);
      savedMapRevision.set(savedMapRevision.get() + 1);
    });
  downloads.set(map.id, { stop, end });
  return end;
}

async function fill(map: SavedMap, account: Account, maxBytes: number, signal: AbortSignal): Promise<void> {
  await storeSavedMap(map);
  const urls = await Promise.race([
    fetchTileList(account, map.project, map.bbox),
    new Promise<never>((_, reject) => signal.addEventListener("abort", reject)),
  ]);
  const cache = await caches.open(map.id);
  await deleteTiles(map.id, new Set(urls.map(tileKey)));
  const done = new Set<string>();
  let [bytes, failures, isFull] = [0, 0, false];

  const save = async (url: string): Promise<void> => {
    const kept = (await cache.match(tileKey(url)))?.headers;
    let size = Number(kept?.get("Content-Length") ?? 0);
    if (kept?.get("Source") !== url || Date.now() - Number(kept.get("Saved-At")) > tileLifetime) {
      const picture = await fetchTile(url, account, signal);
      if (picture) {
        size = picture.size;
        const headers = { "Content-Length": `${size}`, "Saved-At": `${Date.now()}`, Source: url };
        await cache.put(tileKey(url), new Response(picture, { headers }));
      }
    }
    if (bytes + size > maxBytes) isFull = true;
    else {
      [bytes, failures] = [bytes + size, 0];
      done.add(tileKey(url));
    }
  };
  const note = (error: unknown): void => {
    failures += 1;
    isFull ||= error instanceof DOMException && error.name === "QuotaExceededError";
  };

  for (let start = 0; start < urls.length && !isFull && failures < maxFailuresInARow; start += tilesPerStep) {
    isFull = ((await estimateFreeBytes()) ?? minFreeBytes) < minFreeBytes;
    const step = urls.slice(start, start + tilesPerStep);
    const work = async (): Promise<void> => {
      for (let url = step.shift(); url && !isFull && !signal.aborted; url = step.shift()) await save(url).catch(note);
    };
    await Promise.all(Array.from({ length: tilesAtOnce }, work));
    if (signal.aborted) return;
    // While a run passes over the tiles of the last one, the progress does not go back.
    map.savedCount = Math.min(Math.max(map.savedCount, done.size), urls.length);
    await storeSavedMap(Object.assign(map, { tileCount: urls.length, bytes: Math.max(map.bytes, bytes) })).catch(note);
  }
  if (done.size < urls.length && !isFull) return;
  if (bytes > 0 && isFull) await deleteTiles(map.id, done);
  await storeSavedMap({
    ...map,
    state: isFull ? "full" : "saved",
    tileCount: urls.length,
    savedCount: done.size,
    bytes,
  });
}
