import { type ReactNode, useState } from "react";
import type { FieldTask, Project } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import * as format from "../format";
import { askForCompass, compass } from "../sensors/compass";
import { reading } from "../sensors/position";
import { showsReadout } from "../state";
import { readRecord, revision } from "../storage/database";
import type { Account, Preferences } from "../storage/records/account";
import { text } from "../text";
import { shownValue } from "../text/presets";
import { useLoaded, useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Readout } from "./Readout";

interface Props {
  account: Account;
  project: Project;
  preferences: Preferences;
  task?: FieldTask;
  /** Opens the task, or the list of projects. */
  onOpenTarget(): void;
  /** In a project with jobs, the chips that replace the project's. */
  jobChips?: ReactNode;
  children?: ReactNode;
}

/** The line over the live view: how good the position is, and what the photo is for. A tap shows the full readout. */
export function CameraHeader({
  account,
  project,
  preferences,
  task,
  jobChips,
  onOpenTarget,
  children,
}: Props): JSX.Element {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? showsReadout(preferences, project);
  const job = useLastValue(account, project);
  const name = task?.name ?? [job, project.name].filter(Boolean).join(" · ");
  return (
    <div className="over-top">
      <div className="chips">
        <Quality isOpen={isOpen} onToggle={() => setChoice(!isOpen)} />
        {jobChips || (
          <button
            type="button"
            className="chip-button"
            aria-label={task ? text.tasks.current({ name }) : text.projects.change({ name })}
            onClick={onOpenTarget}
          >
            <span>{name}</span>
            <Icon name="down" />
          </button>
        )}
      </div>
      {children}
      {isOpen && <Readout />}
      {useObserved(compass) === "needsPermission" && (
        <button type="button" className="chip-button" onClick={askForCompass}>
          {text.camera.turnOnCompass}
        </button>
      )}
    </div>
  );
}

function Quality({ isOpen, onToggle }: { isOpen: boolean; onToggle(): void }): JSX.Element {
  const { fix, wait, isFallback, isStale } = useObserved(reading);
  const level = !fix ? "bad" : wait === "accuracy" || isFallback || isStale ? "fair" : "good";
  const quality = fix ? `±${format.length(fix.accuracy)}` : text.place.omit;
  return (
    <button
      type="button"
      className={`chip-button quality light-${level}`}
      aria-label={text.camera.details({ quality })}
      aria-expanded={isOpen}
      onClick={onToggle}
    >
      {quality}
    </button>
  );
}

/** The value that the next report starts with in the project's first required field, such as a job number. */
function useLastValue({ user }: Account, project: Project): string | undefined {
  const [key = ""] = project.settings.required_fields ?? [];
  const dependency = `${project.id} ${useObserved(revision)}`;
  const { value: last } = useLoaded(() => readRecord("lastValues", [user.id, project.id]), dependency);
  return last?.projectID === project.id ? shownValue({ key }, valueIn(last.fields, key)) : undefined;
}
