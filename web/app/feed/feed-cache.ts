// Caches the last feed and its pictures, for reading offline.

import { request } from "../../shared/api";
import { authorisation } from "../account/server";
import { writeQuietly } from "../storage/database";
import type { CachedFeed } from "../storage/records/caches";
import { settled } from "../storage/requests";
import { cardURL } from "./posts";

const cacheName = "trigpoint-feed";
const maxCachedPosts = 60;

const wanted = new Set<string>();

/** Replaces the cached feed, so that posts which have since been hidden are dropped. */
export async function cacheFeed(feed: CachedFeed): Promise<void> {
  const posts = feed.posts.slice(0, maxCachedPosts);
  wanted.clear();
  for (const { properties } of posts) for (const photo of properties.photos) wanted.add(cardURL(photo));
  await writeQuietly(async ({ feeds }) => feeds.put({ ...feed, posts }));
  const cache = await caches.open(cacheName);
  for (const { url } of await cache.keys()) if (!wanted.has(url.slice(location.origin.length))) await cache.delete(url);
}

export async function clearFeedCache(): Promise<void> {
  await writeQuietly(async ({ feeds }) => feeds.clear());
  await caches.delete(cacheName).catch(() => undefined);
}

/** Drops a person's posts from every cached feed. The albums go too, because they do not say whose photos they hold. */
export async function dropCachedPostsBy(authorID: string): Promise<void> {
  const pictures = await writeQuietly(async ({ feeds }) => {
    const dropped: string[] = [];
    for (const feed of await settled(feeds.getAll())) {
      const theirs = feed.posts.filter(({ properties }) => properties.author?.id === authorID);
      dropped.push(...theirs.flatMap(({ properties }) => properties.photos.map(cardURL)));
      const posts = feed.posts.filter((post) => !theirs.includes(post));
      for (const { properties } of posts) properties.album = undefined;
      feeds.put({ ...feed, posts });
    }
    return dropped;
  });
  await evictFeedPictures(pictures);
}

export async function evictFeedPictures(urls: string[]): Promise<void> {
  const cache = await caches.open(cacheName).catch(() => undefined);
  for (const url of urls) {
    wanted.delete(url);
    await cache?.delete(url);
  }
}

/** Fetches a picture with the token, which an `img` cannot send, and falls back to the cache. */
export async function loadPicture(url: string, token: string | undefined): Promise<Blob> {
  const cache = await caches.open(cacheName).catch(() => undefined);
  try {
    const response = await request(url, { credentials: "omit", headers: token ? authorisation(token) : {} });
    const picture = await response.blob();
    if (wanted.has(url)) cache?.put(url, new Response(picture)).catch(() => undefined);
    return picture;
  } catch (error) {
    const cached = await cache?.match(url);
    if (!cached) throw error;
    return cached.blob();
  }
}
