// Downloads jobs, the time, tasks, the work list, areas, maps and satellite orbits in advance, for use offline.

import type { Area, AreaFeatureCollection, Orbits } from "../../shared/api-types";
import { consentIn, mayEnter } from "../consent/consents";
import { fetchEntrant } from "../consent/entrant";
import { fetchJobs } from "../jobs/job-list";
import { fetchWorkList } from "../review/work-list";
import { syncMaps } from "../saved-maps/sync";
import { can, hasFeature } from "../state";
import { changeSetting, putRecord, readRecord, readSetting } from "../storage/database";
import { hasJobs, isReviewedInApp } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import { fetchTasks } from "../tasks/task-sync";
import { call } from "./server";
import { fetchServerTime } from "./server-time";

const orbitLifetime = 12 * 3600_000;
/** The projects whose areas have been fetched since the app started. */
const projectsWithFreshAreas = new Set<string>();

export async function prefetchOfflineData(account: Account): Promise<void> {
  const chosen = account.projects.find(({ slug }) => slug === account.chosen);
  if (chosen && mayEnter(chosen) && !consentIn(chosen, account).isEntrant) await fetchEntrant(account, chosen);
  if (chosen && hasJobs(chosen)) await fetchJobs(account, chosen.slug);
  if (!account.user.is_anonymous) await fetchServerTime(account);
  for (const project of account.projects)
    if (hasFeature(project, "tasks") && can(project, "see_tasks")) await fetchTasks(account, project.slug);
  for (const project of account.projects)
    if (project !== chosen && hasJobs(project)) await fetchJobs(account, project.slug);
  void syncMaps();
  if (chosen && isReviewedInApp(chosen)) await fetchWorkList(account, chosen.slug);
  if (chosen && hasFeature(chosen, "areas") && !projectsWithFreshAreas.has(chosen.slug)) {
    const { features, next_cursor } = await fetchAreas(account, chosen.slug, "");
    await putRecord("areas", { project: chosen.slug, areas: features, isComplete: next_cursor === null });
    projectsWithFreshAreas.add(chosen.slug);
  }
  if (account.user.is_anonymous) return;
  const orbits = await readSetting("orbits");
  if (orbits?.elements && Math.abs(Date.now() - orbits.fetchedAt) < orbitLifetime) return;
  const { elements } = await call<Partial<Orbits>>(account.token, "GET", "/orbits");
  if (elements) await changeSetting("orbits", () => ({ elements, fetchedAt: Date.now() }));
}

/**
 * The areas for a map. It asks the server only if the cache is incomplete, because that reveals where the user is
 * looking.
 */
export async function areasIn(bbox: string, account: Account, slug: string): Promise<Area[]> {
  const cached = await readRecord("areas", slug);
  if (cached?.isComplete) return cached.areas;
  return fetchAreas(account, slug, bbox).then(
    ({ features }) => features,
    () => cached?.areas ?? [],
  );
}

const fetchAreas = ({ token }: Account, slug: string, bbox: string): Promise<AreaFeatureCollection> =>
  call(token, "GET", `/projects/${slug}/areas?limit=1000&bbox=${bbox}`);
