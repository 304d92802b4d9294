import { type ChangeEvent, useRef, useState } from "react";
import type { FieldTask, Project } from "../../shared/api-types";
import { pictureTypes } from "../limits";
import { Thumbnail } from "../photos/Thumbnail";
import { camera, isLowResolution } from "../sensors/camera";
import { reading } from "../sensors/position";
import { batchID } from "../storage/drafts";
import type { Account, LocalReport, Preferences } from "../storage/records";
import { allReports } from "../storage/reports";
import { TaskDirections } from "../tasks/TaskDirections";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { WithRules } from "../wasm/WithRules";
import { markPickerOpen } from "./auto-send";
import { CameraHeader } from "./CameraHeader";
import { Guidance } from "./Guidance";
import { LiveView } from "./LiveView";
import { SendButton } from "./SendButton";
import { shoot, shutter } from "./shutter";
import { storeShot } from "./store-shot";

interface Props {
  account: Account;
  project: Project;
  preferences: Preferences;
  /** The newest draft, with the others of its batch. */
  batch: LocalReport[];
  /** The task that photos are being taken for. */
  task?: FieldTask;
  /** A message that confirms what has just been sent. */
  confirmation?: string;
  onQueued(batch: string): void;
  onShowTask(): void;
  onOpen(id: string): void;
  onChangeProject(): void;
  onShowStatus(): void;
}

export function CameraScreen(props: Props): JSX.Element {
  const { account, project, preferences, batch, task, confirmation, onQueued, onShowTask, onOpen, onChangeProject } =
    props;
  const shotTarget = { account, project, task: task?.id, after: task?.stop?.report_id };
  const video = useRef<HTMLVideoElement>(null);
  const [source, state] = [useObserved(camera), useObserved(shutter)];
  const [isMoving, setMoving] = useState(false);
  const isLocked = useObserved(reading).wait !== undefined || source.kind !== "live" || !isMoving;
  const [draft] = batch;
  const photos = batch.flatMap((report) => report.photos);
  const newest = photos[photos.length - 1];

  const take = async (): Promise<void> => {
    if (video.current && (await shoot(video.current, shotTarget)) && preferences.vibrates) navigator.vibrate?.(40);
  };
  const pick = async ({ target }: ChangeEvent<HTMLInputElement>): Promise<void> => {
    for (const file of [...(target.files ?? [])])
      await storeShot({ file, name: file.name, time: new Date(), ...shotTarget });
    target.value = "";
    if (task) return;
    const isOwnDraft = (report: LocalReport): boolean =>
      report.state === "draft" && !report.task && report.project === project.slug && report.userID === account.user.id;
    const [opened] = (await allReports()).filter(isOwnDraft).sort((a, b) => b.createdAt - a.createdAt);
    if (opened) onOpen(opened.id);
  };

  return (
    <div className="camera">
      <div className="viewfinder" data-shutter={state.kind}>
        <LiveView video={video} onMoving={setMoving} />
        <CameraHeader {...{ account, project, preferences, task }} onOpenTarget={task ? onShowTask : onChangeProject} />
        {state.kind === "counting" && <strong className="countdown">{state.secondsLeft}</strong>}
        <div className="over-bottom">
          {confirmation && !draft && (
            <output key={confirmation} className="guidance light-good fleeting">
              {confirmation}
            </output>
          )}
          {!draft && project.settings.shrink_to_px && (
            <p className="aside">{text.camera.shrunk({ pixels: project.settings.shrink_to_px })}</p>
          )}
          {source.kind === "live" && isLowResolution(source) && (
            <p className="guidance light-fair">
              {text.camera.lowResolution({ width: source.width, height: source.height })}
            </p>
          )}
          {task && (
            <WithRules>
              <TaskDirections task={task} />
            </WithRules>
          )}
          <Guidance rules={project.settings.capture} hasCamera={source.kind === "live"} onHelp={props.onShowStatus} />
          {task && (
            <button
              type="button"
              className="button primary send"
              disabled={state.kind === "exposing"}
              onClick={onShowTask}
            >
              {photos.length > 0 ? text.tasks.done({ count: photos.length }) : text.tasks.back}
            </button>
          )}
          {draft && !task && (
            <SendButton
              key={draft.id}
              {...{ draft, account }}
              drafts={batch}
              photoCount={photos.length}
              isDisabled={state.kind === "exposing"}
              onOpen={() => onOpen(draft.id)}
              onQueued={() => onQueued(batchID(draft))}
            />
          )}
        </div>
      </div>
      <div className="camera-controls">
        <label className="round-button">
          <input
            type="file"
            accept={pictureTypes()}
            multiple
            aria-label={text.camera.pick}
            onClick={markPickerOpen}
            onChange={pick}
          />
          <Icon name="pick" />
        </label>
        <button
          type="button"
          className="shutter"
          aria-label={text.camera.shutter}
          disabled={isLocked || state.kind === "exposing" || state.kind === "counting"}
          onClick={take}
        />
        {draft && newest ? (
          <button
            type="button"
            className="round-button stack"
            aria-label={text.camera.review({ count: photos.length })}
            onClick={() => (task ? onShowTask() : onOpen(draft.id))}
          >
            <Thumbnail photo={newest} />
          </button>
        ) : (
          <span className="round-button placeholder" />
        )}
      </div>
    </div>
  );
}
