import { useEffect, useState } from "react";
import { valueIn } from "../../shared/field-values";
import { headingsOf } from "../core";
import { limit } from "../limits";
import { MapView } from "../map/MapView";
import { sendSoon } from "../outbox/schedule";
import { PathRow } from "../paths/PathFacts";
import { Audience } from "../photos/Audience";
import { Progress } from "../photos/Progress";
import { Thumbnail } from "../photos/Thumbnail";
import { CachedPicture } from "../report-map/CachedPicture";
import { hasFeature, stored } from "../state";
import type { Account } from "../storage/records/account";
import type { LocalPath, LocalTask } from "../storage/records/fieldwork";
import { changeTask } from "../storage/tasks";
import { text } from "../text";
import { explain } from "../text/failures";
import { Alert } from "../ui/Alert";
import { useAttempt, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { AttachSheet } from "./AttachSheet";
import { Assignment } from "./answering";
import { Gallery } from "./Gallery";
import { TaskDirections } from "./TaskDirections";
import { Due, parcelName, TaskState } from "./TasksScreen";
import { saveRound } from "./task-sync";

interface Props {
  local: LocalTask;
  account: Account;
  /** Opens the tab on which work for this task is done. */
  onWork(tab: "camera" | "paths"): void;
  onOpenReport(id: string): void;
  onOpenPath(path: LocalPath): void;
  onClose(): void;
}

const words = text.tasks;

export function TaskSheet({ local, account, onWork, onOpenReport, onOpenPath, onClose }: Props): JSX.Element {
  const all = useObserved(stored);
  const assignment = new Assignment(local, all);
  const { task } = local;
  const { isEditable, photos, photoCount, paths } = assignment;
  const [note, setNote] = useState(local.note ?? task.note);
  const [shownPhoto, showPhoto] = useState<number>();
  const [isAttaching, setAttaching] = useState(false);
  const { isBusy, error, attempt } = useAttempt();

  useEffect(() => {
    if (task.state === "new") void changeTask(local, { isSeenUntold: true }).then(sendSoon);
  }, [task.state]);

  const write = (typed: string): void => {
    setNote(typed);
    void changeTask(local, { note: typed });
  };
  const send = (): void =>
    attempt(async () => {
      const incomplete = await assignment.send(note, account);
      if (incomplete) onOpenReport(incomplete.id);
    });
  const lacksPhotos = photoCount < task.min_photos;
  const takeLabel = task.stop ? text.around.takeAfter : words.takePhotos;
  // The main button is always the next step.
  const next = paths.some(({ state }) => state === "recording")
    ? { label: words.stillRecording, run: () => onWork("paths") }
    : lacksPhotos
      ? { label: takeLabel, run: () => onWork("camera") }
      : { label: words.send, run: send };
  const drafts = assignment.reports.filter(({ state }) => state === "draft");
  const underWay = assignment.reports.filter(({ state }) => state === "waiting" || state === "refused");

  return (
    <Sheet title={task.name} onClose={onClose}>
      <p className="progress">
        <TaskState assignment={assignment} />
        <Due assignment={assignment} />
      </p>
      {parcelName(assignment) && <p className="muted">{parcelName(assignment)}</p>}
      {task.reason && (
        <div className="review review-rejected">
          <strong>{valueIn(words.reason, task.state)}</strong>
          <p className="prose">{task.reason}</p>
        </div>
      )}
      {local.loss && <p className="callout">{words.lost[local.loss]({ name: task.name })}</p>}
      {local.failure && isEditable && (
        <Alert message={words.refused({ reason: explain(local.failure, words.answer) })} />
      )}
      {task.instructions && <p className="prose">{task.instructions}</p>}
      {task.is_shutter_only && isEditable && <p className="muted">{words.shutterOnly}</p>}
      {task.stop?.thumbnail_url && (
        <figure className="spot-photo">
          <CachedPicture url={task.stop.thumbnail_url} alt={text.around.photo} />
          <figcaption>{text.around.before}</figcaption>
        </figure>
      )}
      {(task.area || task.point || photos.some(({ photo }) => photo.position)) && (
        <section className="place">
          <TaskDirections task={task} />
          <MapView
            isSavable
            pins={photos.flatMap(({ photo }, index) =>
              photo.position
                ? {
                    id: photo.id,
                    title: words.photoOf({ number: index + 1, photos: photos.length }),
                    headings: headingsOf(photo),
                    ...photo.position,
                  }
                : [],
            )}
            onChoose={(id) => showPhoto(photos.findIndex(({ photo }) => photo.id === id))}
            target={{ area: task.area?.geometry, point: task.point }}
          />
        </section>
      )}

      <h2>
        {lacksPhotos
          ? words.photoCount({ taken: photoCount, count: task.min_photos })
          : text.photos.untitled({ count: photoCount })}
      </h2>
      {photos.length > 0 && (
        <ul className="gallery">
          {photos.map(({ photo }, index) => (
            <li key={photo.id}>
              <button
                type="button"
                aria-label={words.photoOf({ number: index + 1, photos: photos.length })}
                onClick={() => showPhoto(index)}
              >
                <Thumbnail photo={photo} />
              </button>
            </li>
          ))}
        </ul>
      )}
      {photoCount > photos.length && <small>{words.elsewhere({ count: photoCount - photos.length })}</small>}
      {paths.length > 0 && (
        <ul className="card-list">
          {paths.map((path) => (
            <PathRow
              key={path.id}
              path={path}
              onOpen={() => (path.state === "recording" ? onWork("paths") : onOpenPath(path))}
            />
          ))}
        </ul>
      )}
      {isEditable && (
        <div className="task-actions">
          {next.label !== takeLabel && (
            <button type="button" className="button" onClick={() => onWork("camera")}>
              {takeLabel}
            </button>
          )}
          {task.stop && (
            <button type="button" className="button" onClick={() => attempt(() => saveRound(local, account))}>
              {text.around.saveRound}
            </button>
          )}
          {hasFeature(all.project, "paths") && (
            <button type="button" className="button" onClick={() => onWork("paths")}>
              {words.walk}
            </button>
          )}
          <button type="button" className="button" onClick={() => setAttaching(true)}>
            {words.attach}
          </button>
        </div>
      )}
      {(isEditable || note) && (
        <label className="field">
          <strong>{words.note}</strong>
          <textarea
            value={note}
            readOnly={!isEditable}
            maxLength={limit("maxText")}
            onChange={({ target }) => write(target.value)}
          />
        </label>
      )}

      {local.answer && <p className="callout">{words.waiting}</p>}
      {local.answer &&
        underWay.map((report) => (
          <button key={report.id} type="button" className="task-progress" onClick={() => onOpenReport(report.id)}>
            <Progress {...{ report, account }} />
          </button>
        ))}
      {local.answer && [...underWay, ...paths].some(({ state }) => state === "refused") && (
        <button type="button" className="button" onClick={() => changeTask(local, { answer: undefined })}>
          {words.takeBack}
        </button>
      )}
      <Alert message={error} />
      {isEditable && (
        <footer className="sheet-actions">
          {lacksPhotos && <p className="audience">{words.missing({ count: task.min_photos - photoCount })}</p>}
          {next.run === send && drafts.length > 0 && (
            <Audience {...{ account, drafts }} project={account.projects.find(({ slug }) => slug === local.project)} />
          )}
          <button type="button" className="button primary" disabled={isBusy} onClick={next.run}>
            {next.label}
          </button>
        </footer>
      )}
      {shownPhoto !== undefined && <Gallery {...{ assignment, onOpenReport }} index={shownPhoto} onShow={showPhoto} />}
      {isAttaching && <AttachSheet local={local} onClose={() => setAttaching(false)} />}
    </Sheet>
  );
}
