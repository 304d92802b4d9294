import type { Project } from "../../shared/api-types";
import { stored } from "../state";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { isTicked, linesOf } from "./checklist";
import { labelOf } from "./job-numbers";
import type { CurrentJob } from "./useCurrentJob";

interface Props {
  current: CurrentJob;
  project: Project;
  onOpen(sheet: "picker" | "job"): void;
}

/** Over the live view: the job that the next photo is filed under, and the way to its checklist and photos. */
export function JobChips({ current: { shown, job, askedAt }, project, onOpen }: Props): JSX.Element {
  const reports = useObserved(stored).reports.filter((report) => report.project === project.slug);
  const lines = job ? linesOf(job, askedAt, reports, project.settings.review?.rejected) : [];
  const name = shown && labelOf(job ?? shown);
  return (
    <>
      <button
        type="button"
        className={shown && !shown.isAssumed ? "chip-button" : "chip-button unsure"}
        aria-label={name ? text.jobs.current({ name }) : text.jobs.choose}
        onClick={() => onOpen("picker")}
      >
        <span>{name ?? text.jobs.choose}</span>
        <Icon name="down" />
      </button>
      {shown && (
        <button type="button" className="chip-button job-opener" onClick={() => onOpen("job")}>
          <Icon name={lines.length > 0 ? "tasks" : "photos"} />
          <span className="unseen">{text.jobs.open} </span>
          {lines.length > 0 && `${lines.filter(isTicked).length}/${lines.length}`}
        </button>
      )}
    </>
  );
}
