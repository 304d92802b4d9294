import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import type { Project, SiteJob } from "../../shared/api-types";
import { occasionMetres } from "../capture/occasion";
import { distance } from "../core";
import { reading } from "../sensors/position";
import { changeRecord, putRecord, readRecord, revision } from "../storage/database";
import { hasJobs } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { JobChoice } from "../storage/records/jobs";
import type { LocalReport, ShownJob } from "../storage/records/reports";
import { useLoaded, useObserved } from "../ui/hooks";
import { useAlbumsAhead } from "./albums";
import { jobNumbered, numberIn } from "./job-numbers";
import { type NearJob, propose } from "./proposal";
import { useJobs, useNearestFirst } from "./useJobs";

export interface CurrentJob {
  /** What the next photo is filed under. */
  shown?: ShownJob;
  /** Undefined for a number that is not in the list. */
  job?: SiteJob;
  nearest: NearJob[];
  /** When the list was fetched. */
  askedAt: number;
  /** Chooses a job by hand. */
  choose(number: string): void;
}

/**
 * The job that photos are taken for: the one chosen by hand, else the nearest, else that of the last report or `draft`.
 * Undefined in a project without jobs.
 */
export function useCurrentJob(account: Account, project: Project, draft?: LocalReport): CurrentJob | undefined {
  const [isWanted, key] = [hasJobs(project), [account.user.id, project.slug] as [string, string]];
  const { jobs, list } = useJobs(account, project);
  const fix = useSyncExternalStore(reading.subscribe, () => (isWanted ? reading.get().fix : undefined));
  const nearest = useNearestFirst(jobs, fix);
  const accuracy = fix?.accuracy ?? Number.POSITIVE_INFINITY;

  const dependency = `${isWanted} ${project.id} ${useObserved(revision)}`;
  const { value: [stored, last] = [] } = useLoaded(
    async () =>
      isWanted
        ? Promise.all([readRecord("jobChoices", key), readRecord("lastValues", [key[0], project.id])])
        : undefined,
    dependency,
  );
  // A choice counts from the tap, before it has been read back.
  const [fresh, setFresh] = useState<JobChoice>();
  useEffect(() => setFresh((choice) => (choice && choice.at > (stored?.at ?? 0) ? choice : undefined)), [stored]);
  const made = [fresh, stored].find((choice) => choice?.project === project.slug);
  const former = useRef<string>();
  const { proposed, endsChoice, doubtsChoice } = propose(nearest, accuracy, {
    former: former.current,
    choice: made,
    isChoiceFromElsewhere: fix && made?.position && distance(fix, made.position) > occasionMetres,
  });
  former.current = proposed?.id;
  const isOver = made !== undefined && endsChoice;
  useEffect(() => {
    if (isOver) void changeRecord("jobChoices", key, (now) => (now?.at === made.at ? undefined : now));
  }, [isOver]);

  const earlier = last?.projectID === project.id ? last : undefined;
  const isDraftNewer = draft !== undefined && draft.createdAt > (earlier?.addedAt ?? 0);
  const carried = (isDraftNewer && numberIn(draft.text.fields)) || numberIn(earlier?.fields ?? {});
  const shown: ShownJob | undefined =
    made && !isOver
      ? { number: made.number, isAssumed: doubtsChoice }
      : proposed
        ? { number: proposed.number }
        : carried
          ? { number: carried, isAssumed: true }
          : undefined;
  const job = shown && jobNumbered(shown.number, jobs);
  useAlbumsAhead(account, list, job, nearest);

  const choose = (number: string): void => {
    const choice = choiceOf(number, key, nearest);
    setFresh(choice);
    void putRecord("jobChoices", choice);
  };
  return isWanted ? { shown, job, nearest, askedAt: list?.askedAt ?? 0, choose } : undefined;
}

/** A choice by hand that is made here and now. */
export function choiceOf(number: string, [userID, project]: [string, string], nearest: NearJob[]): JobChoice {
  const { fix } = reading.get();
  const position = fix && { latitude: fix.latitude, longitude: fix.longitude };
  return {
    userID,
    project,
    number,
    at: Date.now(),
    position,
    overruled: fix ? propose(nearest, fix.accuracy).here : [],
  };
}
