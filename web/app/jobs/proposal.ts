// Asks Core which job the camera shows.
import type { SiteJob } from "../../shared/api-types";
import { core } from "../../shared/core";
import type { JobChoice } from "../storage/records/jobs";
import { isSameNumber } from "./job-numbers";

export interface NearJob {
  job: SiteJob;
  /** 0 inside its outline. Infinite if the job or the phone has no position. */
  metres: number;
}

export interface Proposal {
  proposed?: SiteJob;
  /** The ids of the jobs that the phone may be at, which a choice made here must hold against. */
  here: string[];
  endsChoice: boolean;
  doubtsChoice: boolean;
}

interface Before {
  /** The id of the job that was proposed last. */
  former?: string;
  choice?: JobChoice;
  isChoiceFromElsewhere?: boolean;
}

/** How far away a job may be to be proposed. */
export const proposalMetres = (): number => core.jobs_reach();

export function propose(nearestFirst: NearJob[], accuracy: number, before: Before = {}): Proposal {
  const { former, choice, isChoiceFromElsewhere } = before;
  core.jobs_open(accuracy);
  for (const { job, metres } of nearestFirst) {
    const isChosen = choice && isSameNumber(job.number, choice.number);
    core.jobs_add(
      metres,
      ...[!!job.outline, job.id === former, isChosen, choice?.overruled.includes(job.id)].map(Number),
    );
  }
  core.jobs_read((Date.now() - (choice?.at ?? 0)) / 1000, Number(isChoiceFromElsewhere));
  return {
    proposed: nearestFirst[core.result(0)]?.job,
    here: nearestFirst.slice(0, core.result(1)).map(({ job }) => job.id),
    endsChoice: core.result(2) === 1,
    doubtsChoice: core.result(3) === 1,
  };
}
