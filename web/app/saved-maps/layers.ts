import type { MapSource } from "../../map/base-map";
import type { MapLayer, MapLayerPage } from "../../shared/api-types";
import { authorisation, call } from "../account/server";
import { stored } from "../state";
import type { Account } from "../storage/records/account";
import { mapCacheName, tileKey } from "../storage/saved-maps";

const listKey = "/app/map-layers";

export const tileRequest = (account: Account | undefined): RequestInit => ({
  credentials: "omit",
  headers: account && !account.isExpired ? authorisation(account.token) : {},
});

/** Fetches a project's layers, and keeps the list if the project is one of the user's. */
export async function fetchLayers(account: Account | undefined, slug: string | undefined): Promise<MapLayer[]> {
  const token = account?.isExpired ? undefined : account?.token;
  const { items } = await call<MapLayerPage>(token, "GET", slug ? `/projects/${slug}/map-layers` : "/map/layers");
  const now = stored.get().account;
  if (slug && now && now.token === token && now.projects.some((project) => project.slug === slug)) {
    const keep = (cache: Cache): Promise<void> => cache.put(listKey, new Response(JSON.stringify(items)));
    await caches
      .open(mapCacheName(now, slug, "layers"))
      .then(keep)
      .catch(() => undefined);
  }
  return items;
}

/** The last known layers, so that a poor link delays no map. They are fetched again meanwhile, for the next one. */
export async function knownLayers(account: Account | undefined, slug: string | undefined): Promise<MapLayer[]> {
  const cacheName = account && slug && mapCacheName(account, slug, "layers");
  const kept = cacheName ? await caches.match(listKey, { cacheName }).catch(() => undefined) : undefined;
  if (!kept) return fetchLayers(account, slug);
  if (navigator.onLine) fetchLayers(account, slug).catch(() => undefined);
  return kept.json();
}

export function mapSource(slug: string | undefined, saving?: MapSource["saving"]): MapSource {
  const { account } = stored.get();
  return {
    layers: () => knownLayers(account, slug),
    options: tileRequest(account),
    saved: (url) => caches.match(tileKey(url)).catch(() => undefined),
    saving: account?.projects.some((project) => project.slug === slug) ? saving : undefined,
  };
}
