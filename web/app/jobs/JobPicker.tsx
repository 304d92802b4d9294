import { type KeyboardEvent, type ReactNode, useState } from "react";
import { limit } from "../limits";
import { text } from "../text";
import { Sheet } from "../ui/Sheet";
import { JobOptions } from "./JobOptions";
import { jobNumbered, searchJobs } from "./job-numbers";
import type { NearJob } from "./proposal";

/** The most jobs that are rendered, so that long lists stay fast. */
const maxShown = 30;

interface Props {
  nearest: NearJob[];
  chosen?: string;
  onChoose(number: string): void;
  onClose(): void;
  children?: ReactNode;
}

/** Finds a job, nearest first, or takes a number that is not in the list. */
export function JobPicker({ nearest: latest, chosen = "", onChoose, onClose, children }: Props): JSX.Element {
  const [query, setQuery] = useState("");
  // The order is kept while the same jobs are listed, so that a new fix moves no row from under a finger.
  const [opening] = useState(latest);
  const nearest = opening.length === latest.length ? opening : latest;
  const [jobs, typed] = [nearest.map(({ job }) => job), query.trim()];
  const found = searchJobs(jobs, typed);
  const exact = jobNumbered(typed, found);
  const choose = (number: string): void => {
    onChoose(number);
    onClose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    // The picker may be inside a report's form, which Enter would send.
    event.preventDefault();
    if (typed && (exact || found.length <= 1)) choose(found[0]?.number ?? typed);
  };

  return (
    <Sheet title={text.jobs.choose} onClose={onClose}>
      <input
        type="search"
        aria-label={text.jobs.search}
        placeholder={text.jobs.search}
        autoComplete="off"
        autoCapitalize="none"
        maxLength={limit("maxJobNumber")}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        onKeyDown={onKeyDown}
      />
      {found.length > 0 && (
        <JobOptions
          jobs={found.slice(0, maxShown)}
          nearest={nearest}
          chosen={jobNumbered(chosen, jobs)}
          onChoose={choose}
        />
      )}
      {found.length > maxShown && <small>{text.form.picker.some({ shown: maxShown, all: found.length })}</small>}
      {jobs.length === 0 && !typed && <p className="muted">{text.jobs.none}</p>}
      {typed && !exact && (
        <>
          <button type="button" className="button" onClick={() => choose(typed)}>
            {text.jobs.useNew({ typed })}
          </button>
          {found.length === 0 && <small>{text.jobs.unknown}</small>}
        </>
      )}
      {children}
    </Sheet>
  );
}
