import { useEffect, useState } from "react";
import type { MapReport } from "../../shared/api-types";
import { beginNearbySearch, nearbyDistance, positionOf } from "../core";
import { readerToken } from "../feed/posts";
import { hasFeature } from "../state";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { useLoaded, useObserved } from "../ui/hooks";
import { cachedReports, mapCacheRevision, updateMapCache } from "./map-cache";

/** How long to wait for a slow network before using the cache. */
const timeoutMilliseconds = 2000;

/** The cached reports of a project, or undefined while they load. */
export const useCachedReports = (slug: string): MapReport[] | undefined =>
  useLoaded(() => cachedReports(slug), `${slug} ${useObserved(mapCacheRevision)}`).value;

/** The open reports that a draft may duplicate, nearest first. Undefined while they load. */
export function useSimilarReports(draft: LocalReport, account: Account): MapReport[] | undefined {
  const project = account.projects.find(({ slug }) => slug === draft.project);
  const position = draft.state === "draft" && !draft.task && hasFeature(project, "map") ? positionOf(draft) : undefined;
  const [similar, setSimilar] = useState<MapReport[]>();

  useEffect(() => {
    if (!position || !project) return;
    let isWanted = true;
    const look = async (): Promise<void> => {
      const copy = await cachedReports(draft.project).catch(() => []);
      beginNearbySearch(position, project);
      const near = copy.filter((one) => one.is_open && nearbyDistance(one) >= 0);
      if (isWanted) setSimilar(near.sort((a, b) => nearbyDistance(a) - nearbyDistance(b)));
    };
    const timer = setTimeout(look, timeoutMilliseconds);
    updateMapCache(draft.project, beginNearbySearch(position, project), readerToken()).then(look, look);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [position?.latitude, position?.longitude]);
  return position ? similar : [];
}
