// Which job the camera shows, given how far away each is.
import type { SiteJob } from "../../shared/api-types";
import type { JobChoice } from "../storage/records";
import { isSameNumber } from "./job-numbers";

export interface NearJob {
  job: SiteJob;
  /** 0 inside its outline. Infinite if the job or the phone has no position. */
  metres: number;
}

/** How far away a job may be to be proposed. */
export const proposalMetres = 250;
/** How close to a job's point counts as being at it. */
const arrivalMetres = 50;
/** How long a choice holds against the job at which it was made: a working day. */
export const choiceMilliseconds = 12 * 3600_000;

const isClearlyNearer = (one: NearJob, other: NearJob | undefined, accuracy: number): boolean =>
  (other?.metres ?? Number.POSITIVE_INFINITY) - one.metres > Math.max(accuracy, 5);

/** The nearest job in reach. The `former` proposal stays while the fix cannot tell the two apart. */
export function propose(nearestFirst: NearJob[], accuracy: number, former?: string): SiteJob | undefined {
  const inReach = accuracy > proposalMetres ? [] : nearestFirst.filter(({ metres }) => metres <= proposalMetres);
  const [nearest, held] = [inReach[0], inReach.find(({ job }) => job.id === former)];
  return (nearest && held && !isClearlyNearer(nearest, held, accuracy) ? held : nearest)?.job;
}

/** Whether the phone is clearly at another job than the chosen one, and than those that the choice overruled. */
export function hasLeft(choice: JobChoice, nearestFirst: NearJob[], accuracy: number, now: number): boolean {
  const [nearest] = nearestFirst;
  if (!nearest || accuracy > arrivalMetres) return false;
  const isThere = nearest.metres <= (nearest.job.outline ? 0 : arrivalMetres);
  const isOverruled = choice.overruled.includes(nearest.job.id) && now - choice.at < choiceMilliseconds;
  const chosen = nearestFirst.find(({ job }) => isSameNumber(job.number, choice.number));
  return isThere && !isOverruled && isClearlyNearer(nearest, chosen, accuracy);
}

/** The ids of the jobs that the phone may be at, which a choice made here must hold against. */
export function jobsHere(nearestFirst: NearJob[], accuracy: number): string[] {
  const reach = Math.min(nearestFirst[0]?.metres ?? 0, arrivalMetres) + Math.max(accuracy, 5);
  return nearestFirst.filter(({ metres }) => metres <= reach).map(({ job }) => job.id);
}
