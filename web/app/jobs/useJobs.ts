import { useEffect, useMemo, useState } from "react";
import type { Project, SiteJob } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { readRecord } from "../storage/database";
import { hasJobs, jobCacheRevision } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { JobList } from "../storage/records/jobs";
import { useLoaded, useObserved } from "../ui/hooks";
import { loadRules } from "../wasm/rules";
import { nearestFirst } from "./distances";
import type { NearJob } from "./proposal";

const none: SiteJob[] = [];

/** The project's cached jobs. There are none in a project without jobs. */
export function useJobs({ user }: Account, project: Project | undefined): { jobs: SiteJob[]; list?: JobList } {
  const slug = hasJobs(project) ? project?.slug : undefined;
  const { value } = useLoaded(
    async () => (slug ? readRecord("jobLists", [user.id, slug]) : undefined),
    `${slug} ${useObserved(jobCacheRevision)}`,
  );
  const list = value?.project === slug ? value : undefined;
  return { jobs: list?.jobs ?? none, list };
}

/** The jobs by their distance from a position, measured again when that has moved by about a metre. */
export function useNearestFirst(jobs: SiteJob[], here: Position | undefined): NearJob[] {
  const [hasRules, setHasRules] = useState(false);
  useEffect(() => {
    if (!hasRules && jobs.some(({ outline }) => outline))
      loadRules().then(
        () => setHasRules(true),
        () => undefined,
      );
  }, [jobs]);
  const spot = here && `${here.latitude.toFixed(5)} ${here.longitude.toFixed(5)}`;
  return useMemo(() => nearestFirst(jobs, here, hasRules), [jobs, spot, hasRules]);
}
