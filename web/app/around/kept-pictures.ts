// Pictures of the map and of a crew's stops, for when there is no network.
import { request } from "../../shared/api";
import { authorisation } from "../account/server";

export const pictureCache = "trigpoint-map";
const maxPictures = 300;

const open = (): Promise<Cache | undefined> => caches.open(pictureCache).catch(() => undefined);

/** The kept one comes first: a picture that changes gets another address. */
export async function loadKeptPicture(url: string, token: string | undefined): Promise<Blob> {
  const cache = await open();
  const kept = await cache?.match(url);
  if (kept) return kept.blob();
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

export async function keepPictures(urls: (string | null | undefined)[], token: string | undefined): Promise<void> {
  for (const url of urls) if (url) await loadKeptPicture(url, token).catch(() => undefined);
}

export async function forgetPictures(urls: string[]): Promise<void> {
  const cache = await open();
  for (const url of urls) await cache?.delete(url);
}
