import { type ReactNode, useRef, useState } from "react";
import type { Project } from "../../shared/api-types";
import { isSameOccasion } from "../capture/occasion";
import { positionOf } from "../core";
import { reading } from "../sensors/position";
import { stored } from "../state";
import { putRecord } from "../storage/database";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { JobOptions } from "./JobOptions";
import { JobPicker } from "./JobPicker";
import { jobNumbered, searchJobs } from "./job-numbers";
import { choiceOf } from "./useCurrentJob";
import { useJobs, useNearestFirst } from "./useJobs";

const maxSuggestions = 3;

interface Props {
  account: Account;
  project: Project;
  report: LocalReport;
  value: string;
  /** The box in which the number is typed. */
  children: ReactNode;
  onChange(value: string): void;
}

/** The job's number in a report's form: it says which job that is, suggests jobs as it is typed, and has the picker. */
export function JobAnswer({ account, project, report, value, children, onChange }: Props): JSX.Element {
  const { jobs, list } = useJobs(account, project);
  const nearest = useNearestFirst(jobs, positionOf(report) ?? reading.get().fix);
  const [isPicking, setPicking] = useState(false);
  const typed = value.trim();
  const job = jobNumbered(typed, jobs);
  const byDistance = nearest.map((near) => near.job);
  const suggested = job || report.state !== "draft" ? [] : searchJobs(byDistance, typed).slice(0, maxSuggestions);

  // Someone who corrects the job of the photos that they have just taken means their next ones too.
  const lastKept = useRef(typed);
  const keep = (number: string): void => {
    const isLatest = report.state === "draft" || stored.get().reports[0]?.id === report.id;
    const isOnTheSpot = isSameOccasion({ addedAt: Date.now(), position: reading.get().fix }, report.photos);
    if (number && isLatest && isOnTheSpot && report.photos.every(({ method }) => method === "taken"))
      void putRecord("jobChoices", choiceOf(number, [account.user.id, project.slug], nearest));
    lastKept.current = number;
  };
  const choose = (number: string): void => {
    onChange(number);
    keep(number);
  };

  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears that the box in it was left. */}
      <div className="job-answer" onBlur={() => typed === lastKept.current || keep(job?.number ?? typed)}>
        {children}
        <button type="button" className="button" onClick={() => setPicking(true)}>
          {text.jobs.list}
        </button>
      </div>
      {job && <small className="job-name">{[job.name, job.client, job.address].filter(Boolean).join(" · ")}</small>}
      {suggested.length > 0 && <JobOptions jobs={suggested} nearest={nearest} onChoose={choose} />}
      {list && typed && !job && report.state === "draft" && <small>{text.jobs.unknown}</small>}
      {isPicking && <JobPicker nearest={nearest} chosen={typed} onChoose={choose} onClose={() => setPicking(false)} />}
    </>
  );
}
