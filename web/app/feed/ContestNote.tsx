import type { Project } from "../../shared/api-types";
import { mayEnter } from "../consent/consents";
import { text } from "../text";
import { areEntriesClosed } from "./contest";

/** Links to a contest's result, or else says how many entries it takes from each person. */
export function ContestNote({ project }: { project: Project }): JSX.Element | null {
  const count = project.settings.community?.entry_limit;
  if (project.settings.result_at) return <ResultLink project={project} />;
  return count && mayEnter(project) && !areEntriesClosed(project) ? (
    <small>{text.contest.limit({ count })}</small>
  ) : null;
}

export function ResultLink({ project }: { project: Project }): JSX.Element {
  return (
    <p className="notice callout">
      <span>{text.contest.over}</span>
      <a className="button" href={`/projects/${project.slug}/results`} target="_blank" rel="noopener">
        {text.contest.results}
      </a>
    </p>
  );
}
