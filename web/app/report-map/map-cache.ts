// Caches a project's map in tiles, so that panning fetches only the new ones.

import type { Box } from "../../map/view";
import { RequestError } from "../../shared/api";
import type { MapChanges, MapReport } from "../../shared/api-types";
import { call } from "../account/server";
import { Observable } from "../observable";
import { readAll, readRecord, writeQuietly } from "../storage/database";
import { settled, startingWith } from "../storage/requests";
import type { Schema } from "../storage/schema";
import { evictPictures } from "./picture-cache";

const tilesPerDegree = 40;
const maxTiles = 24;

/** Counts changes to the cache. */
export const mapCacheRevision = new Observable(0);

/** The cached reports of a project, newest first. */
export async function cachedReports(slug: string): Promise<MapReport[]> {
  const all = (await readAll("mapTiles", startingWith(slug))).flatMap(({ reports }) => reports);
  return [...new Map(all.map((report) => [report.id, report])).values()].sort((a, b) =>
    b.created_at.localeCompare(a.created_at),
  );
}

/** Refreshes the tiles in a box. Resolves to false, without fetching, if the box is too large to cache. */
export async function updateMapCache(slug: string, box: Box, token: string | undefined): Promise<boolean> {
  const [west = 0, south = 0, east = 0, north = 0] = box.map((degrees) => Math.floor(degrees * tilesPerDegree));
  if ((east - west + 1) * (north - south + 1) > maxTiles) return false;
  const updates: Promise<void>[] = [];
  for (let column = west; column <= east; column += 1) {
    for (let row = Math.max(south, -90 * tilesPerDegree); row <= Math.min(north, 90 * tilesPerDegree - 1); row += 1) {
      // Wrap the column, because the map can be panned past the antimeridian.
      const tilesAroundWorld = 360 * tilesPerDegree;
      updates.push(
        updateTile(slug, column - tilesAroundWorld * Math.floor(column / tilesAroundWorld + 0.5), row, token),
      );
    }
  }
  await Promise.all(updates);
  return true;
}

async function updateTile(slug: string, column: number, row: number, token: string | undefined): Promise<void> {
  const key: Schema["mapTiles"]["key"] = [slug, column, row];
  const bbox = [column, row, column + 1, row + 1].map((edge) => edge / tilesPerDegree);
  const changesSince = (cursor: string): Promise<MapChanges> =>
    call(token, "GET", `/projects/${slug}/changes?bbox=${bbox}&cursor=${cursor}`);
  for (let hasMore = true; hasMore; ) {
    const { cursor, reports: before } = (await readRecord("mapTiles", key)) ?? { cursor: "", reports: [] };
    const changes = await changesSince(cursor).catch((error: unknown) =>
      // If the server refuses the cursor, reload the whole tile.
      cursor && error instanceof RequestError && error.field === "cursor" ? changesSince("") : Promise.reject(error),
    );
    if (!changes.gone) throw RequestError.unexpected();
    hasMore = changes.has_more;
    if (changes.cursor === cursor && !changes.starts_afresh) return;

    const outdated = new Set([...changes.gone, ...changes.reports.map(({ id }) => id)]);
    const isKept = ({ id }: MapReport): boolean => !changes.starts_afresh && !outdated.has(id);
    await writeQuietly(async ({ mapTiles }) => {
      // Another update may have been quicker.
      const now = await settled(mapTiles.get(key));
      const reports = [...(now?.reports ?? []).filter(isKept), ...changes.reports];
      if ((now?.cursor ?? "") === cursor) mapTiles.put({ project: slug, column, row, cursor: changes.cursor, reports });
    });
    if (outdated.size === 0 && !changes.starts_afresh) continue;
    const current = new Set(changes.reports.flatMap(picturesOf));
    const dropped = before.filter((report) => !isKept(report)).flatMap(picturesOf);
    await evictPictures(dropped.filter((url) => !current.has(url)));
    mapCacheRevision.set(mapCacheRevision.get() + 1);
  }
}

export const picturesOf = ({ thumbnail_url, card_url, after_url }: MapReport): string[] =>
  [thumbnail_url, card_url, after_url].flatMap((url) => url ?? []);
