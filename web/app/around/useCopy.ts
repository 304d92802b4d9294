import { useEffect, useState } from "react";
import type { MapReport } from "../../shared/api-types";
import { openSpot, positionOf, withinSpot } from "../core";
import { readerToken } from "../feed/posts";
import { has } from "../state";
import type { Account, LocalReport } from "../storage/records";
import { useLoaded, useObserved } from "../ui/hooks";
import { copiedReports, copyRevision, updateCopy } from "./area-copy";

/** How long a report waits for a slow network before it goes by what the phone has. */
const patienceMilliseconds = 2000;

/** Undefined until it has been read. */
export const useCopy = (slug: string): MapReport[] | undefined =>
  useLoaded(() => copiedReports(slug), `${slug} ${useObserved(copyRevision)}`).value;

/** The open reports that a draft may repeat, nearest first. Undefined while they are being looked for. */
export function useSimilar(draft: LocalReport, account: Account): MapReport[] | undefined {
  const project = account.projects.find(({ slug }) => slug === draft.project);
  const position = draft.state === "draft" && !draft.task && has(project, "map") ? positionOf(draft) : undefined;
  const [similar, setSimilar] = useState<MapReport[]>();

  useEffect(() => {
    if (!position || !project) return;
    let isWanted = true;
    const look = async (): Promise<void> => {
      const copy = await copiedReports(draft.project).catch(() => []);
      openSpot(position, project);
      const near = copy.filter((one) => one.is_open && withinSpot(one) >= 0);
      if (isWanted) setSimilar(near.sort((a, b) => withinSpot(a) - withinSpot(b)));
    };
    const timer = setTimeout(look, patienceMilliseconds);
    updateCopy(draft.project, openSpot(position, project), readerToken()).then(look, look);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [position?.latitude, position?.longitude]);
  return position ? similar : [];
}
