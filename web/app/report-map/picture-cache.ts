// Caches the pictures of the map and of a crew's stops, for use offline.
import { request } from "../../shared/api";
import { authorisation } from "../account/server";

export const pictureCache = "trigpoint-map";
const maxPictures = 300;

const open = (): Promise<Cache | undefined> => caches.open(pictureCache).catch(() => undefined);

/** Loads a picture, from the cache if possible. That is safe because a changed picture gets a new URL. */
export async function loadCachedPicture(url: string, token: string | undefined): Promise<Blob> {
  const cache = await open();
  const cached = await cache?.match(url);
  if (cached) return cached.blob();
  // The browser's own cache would keep a second copy, which the app cannot delete.
  const response = await request(url, {
    cache: "no-store",
    credentials: "omit",
    headers: token ? authorisation(token) : {},
  });
  const picture = await response.blob();
  if (cache && picture.type.startsWith("image/")) {
    await cache.put(url, new Response(picture)).catch(() => undefined);
    for (const oldest of (await cache.keys()).slice(0, -maxPictures)) await cache.delete(oldest);
  }
  return picture;
}

export async function cachePictures(urls: (string | null | undefined)[], token: string | undefined): Promise<void> {
  for (const url of urls) if (url) await loadCachedPicture(url, token).catch(() => undefined);
}

export async function evictPictures(urls: string[]): Promise<void> {
  const cache = await open();
  for (const url of urls) await cache?.delete(url);
}
