import { type FormEvent, useState } from "react";
import type { FieldTask, Project } from "../../shared/api-types";
import * as format from "../format";
import { limit } from "../limits";
import { MapView } from "../map/MapView";
import { isPositionDenied, reading } from "../sensors/position";
import { usePreferences } from "../settings/usePreferences";
import { stored } from "../state";
import type { Account } from "../storage/records/account";
import type { LocalPath } from "../storage/records/fieldwork";
import { text } from "../text";
import { pointsAndGaps } from "../text/phrases";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { useAttempt, useObserved } from "../ui/hooks";
import { Toggle } from "../ui/Toggle";
import { allowSound } from "./beep";
import { type OwnPath, useOwnPaths } from "./own-paths";
import { PathRow, PointFacts, pathTitle } from "./PathFacts";
import { recording, startPath, stopPath } from "./recorder";

interface Props {
  account: Account;
  project: Project;
  /** The task that a new path is for. */
  task?: FieldTask;
  onOpen(path: OwnPath): void;
}

const words = text.paths;

export function PathsScreen(props: Props): JSX.Element {
  const paths = useOwnPaths();
  const active = paths.find(({ state }) => state === "recording");
  if (active) return <RecordingScreen path={active} onStopped={() => props.onOpen(active)} />;
  return (
    <div className="screen">
      <h1>{words.title}</h1>
      <NewPath {...props} />
      <ul className="card-list">
        {paths.map((path) => (
          <PathRow key={path.id} path={path} onOpen={() => props.onOpen(path)} />
        ))}
      </ul>
    </div>
  );
}

function NewPath({ account, project, task }: Props): JSX.Element {
  const { values, change } = usePreferences();
  const [name, setName] = useState(task?.area?.properties.name ?? "");
  const { isBusy, error, attempt } = useAttempt();
  const start = (event: FormEvent): void => {
    event.preventDefault();
    if (values.beeps) allowSound();
    attempt(() => startPath({ userID: account.user.id, project: project.slug, name: name.trim(), task: task?.id }));
  };
  return (
    <form className="panel" onSubmit={start}>
      <p className="muted">{task ? words.leadFor({ task: task.name }) : words.lead}</p>
      <Field
        label={words.name}
        value={name}
        maxLength={limit("maxTitle")}
        onChange={({ target }) => setName(target.value)}
      />
      <label className="toggle">
        {words.interval}
        <select
          value={values.pathInterval ?? 1}
          onChange={({ target }) => change({ pathInterval: Number(target.value) })}
        >
          {[1, 2, 5, 10, 30].map((seconds) => (
            <option key={seconds} value={seconds}>
              {format.seconds(seconds)}
            </option>
          ))}
        </select>
      </label>
      <Toggle label={words.tone} isOn={values.beeps ?? false} onChange={(beeps) => change({ beeps })} />
      <Alert message={error} />
      <button type="submit" className="button primary" disabled={isBusy}>
        {words.start}
      </button>
    </form>
  );
}

function RecordingScreen({ path, onStopped }: { path: LocalPath; onStopped(): void }): JSX.Element {
  const [live, { values, change }] = [useObserved(recording), usePreferences()];
  const task = useObserved(stored).tasks.find((local) => local.task.id === path.task)?.task;
  const [tapped, setTapped] = useState<number>();
  const { isBusy, error, attempt } = useAttempt();
  const points = live?.points ?? [];
  const trouble = error ?? (live?.isUnstored ? words.unstored : live?.isFull ? words.full : undefined);

  return (
    <div className="screen walking">
      <header className="screen-heading">
        <h1>{pathTitle(path)}</h1>
        <span className="state state-recording">{pointsAndGaps(points.length, live?.gapCount ?? 0)}</span>
      </header>
      <MapView
        isSavable
        pins={[]}
        target={task && { area: task.area?.geometry, point: task.point }}
        path={{ points, count: points.length, tapped }}
        follows={values.followsPosition}
        onPoint={setTapped}
        onArea={() => change({ followsPosition: false })}
      />
      {tapped === undefined ? <FixNote /> : <PointFacts points={points} index={tapped} />}
      <Alert message={trouble} />
      <Toggle
        label={words.follow}
        isOn={values.followsPosition ?? true}
        onChange={(followsPosition) => change({ followsPosition })}
      />
      <button
        type="button"
        className="button primary"
        disabled={isBusy}
        onClick={() => attempt(async () => (await stopPath(path.id)) && onStopped())}
      >
        {words.stop}
      </button>
    </div>
  );
}

function FixNote(): JSX.Element {
  const [{ fix }, isDenied] = [useObserved(reading), useObserved(isPositionDenied)];
  if (!fix) return <small>{isDenied ? text.camera.positionDenied : text.place.noFix}</small>;
  return <small>{`±${format.length(fix.accuracy)}. ${words.keepOpen}`}</small>;
}
