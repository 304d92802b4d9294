import type { SiteJob } from "../../shared/api-types";
import * as format from "../format";
import { text } from "../text";
import { labelOf } from "./job-numbers";
import type { NearJob } from "./proposal";

interface Props {
  jobs: SiteJob[];
  nearest: NearJob[];
  chosen?: SiteJob;
  onChoose(number: string): void;
}

/** Jobs to choose from, each with its client, address and distance. */
export function JobOptions({ jobs, nearest, chosen, onChoose }: Props): JSX.Element {
  const away = (job: SiteJob): string => {
    const metres = nearest.find((near) => near.job === job)?.metres ?? Number.POSITIVE_INFINITY;
    return !Number.isFinite(metres) ? "" : metres < 10 ? text.jobs.here : format.length(metres);
  };
  return (
    <ul className="job-options">
      {jobs.map((job) => (
        <li key={job.id}>
          <button type="button" aria-current={job === chosen} onClick={() => onChoose(job.number)}>
            <span>
              <strong>{labelOf(job)}</strong>
              <small>{[job.client, job.address].filter(Boolean).join(" · ")}</small>
            </span>
            <small>{away(job)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}
