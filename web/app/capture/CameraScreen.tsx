import { type ChangeEvent, useRef, useState } from "react";
import type { FieldTask, Project } from "../../shared/api-types";
import { AimBar } from "../jobs/AimBar";
import { type Aim, keyOf, pairingWith } from "../jobs/earlier-photo";
import { Ghost } from "../jobs/Ghost";
import { JobChips } from "../jobs/JobChips";
import { isSameNumber } from "../jobs/job-numbers";
import { useCurrentJob } from "../jobs/useCurrentJob";
import { JobPicker, JobSheet, RecordingStatus, VideoImport, VideoShutter } from "../later/screens";
import { pictureTypes, videoTypes } from "../limits";
import { Thumbnail } from "../photos/Thumbnail";
import { camera, isLowResolution } from "../sensors/camera";
import { reading } from "../sensors/position";
import { can } from "../state";
import { isStill } from "../storage/attachments";
import { batchID, lastAddedTo } from "../storage/drafts";
import type { Account, Preferences } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { allReports } from "../storage/reports";
import { TaskDirections } from "../tasks/TaskDirections";
import { text } from "../text";
import { contentsOf } from "../text/phrases";
import { useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { isVideo } from "../videos/video-types";
import { WithRules } from "../wasm/WithRules";
import { markPickerOpen } from "./auto-send";
import { CameraHeader } from "./CameraHeader";
import { Guidance } from "./Guidance";
import { LiveView } from "./LiveView";
import { type CameraMode, ModeSwitch } from "./ModeSwitch";
import { SendButton } from "./SendButton";
import { isBusy, shoot, shutter } from "./shutter";
import { type ShotTarget, storeShot } from "./store-shot";

interface Props {
  account: Account;
  project: Project;
  preferences: Preferences;
  /** The newest draft, with the others of its batch. */
  batch: LocalReport[];
  /** The task that photos are being taken for. */
  task?: FieldTask;
  /** The required shot, or the earlier photo, that photos are being taken for. */
  aim?: Aim;
  /** A message that confirms what has just been sent. */
  confirmation?: string;
  onQueued(batch: string): void;
  onAim(aim?: Aim): void;
  onShowTask(): void;
  onOpen(id: string): void;
  onChangeProject(): void;
  onShowStatus(): void;
}

export function CameraScreen(props: Props): JSX.Element {
  const { account, project, preferences, batch, task, confirmation, onQueued, onShowTask, onOpen, onChangeProject } =
    props;
  const [draft] = batch;
  const current = useCurrentJob(account, project, draft);
  const jobs = task ? undefined : current;
  const [sheet, setSheet] = useState<"picker" | "job">();
  const [opacity, setOpacity] = useState(0.4);
  const aim = props.aim && jobs?.shown && isSameNumber(props.aim.job, jobs.shown.number) ? props.aim : undefined;
  const filing = jobs && { job: jobs.shown, shot: aim?.shot, ...pairingWith(aim?.before) };
  const shotTarget: ShotTarget = { account, project, task: task?.id, after: task?.stop?.report_id, filing };
  const video = useRef<HTMLVideoElement>(null);
  const [source, state] = [useObserved(camera), useObserved(shutter)];
  const [isMoving, setMoving] = useState(false);
  const isLocked = useObserved(reading).wait !== undefined || source.kind !== "live" || !isMoving;
  const photos = batch.flatMap((report) => report.photos);
  const newest = [...photos].sort((a, b) => a.addedAt - b.addedAt).pop();
  // Only a photo can be paired with an earlier one.
  const takesVideos = can(project, "attach") && !aim?.before;
  const [chosenMode, setMode] = useState<CameraMode>("photo");
  const mode = takesVideos ? chosenMode : "photo";
  const isFilming = state.kind === "recording" || state.kind === "saving";
  const [pickedVideos, setPickedVideos] = useState<File[]>();
  // A picked file may be from anywhere.
  const pickTarget = {
    ...shotTarget,
    filing: filing && { ...filing, job: filing.job && { ...filing.job, isAssumed: !aim } },
  };

  const take = async (): Promise<void> => {
    if (video.current && (await shoot(video.current, shotTarget)) && preferences.vibrates) navigator.vibrate?.(40);
  };
  const pick = async ({ target }: ChangeEvent<HTMLInputElement>): Promise<void> => {
    const files = [...(target.files ?? [])];
    const videos = takesVideos ? files.filter(isVideo) : [];
    for (const file of files)
      if (!videos.includes(file)) await storeShot({ file, name: file.name, time: new Date(), ...pickTarget });
    target.value = "";
    if (videos.length > 0) setPickedVideos(videos);
    else await openPicked();
  };
  const openPicked = async (): Promise<void> => {
    if (task) return;
    const isOwnDraft = (report: LocalReport): boolean =>
      report.state === "draft" && !report.task && report.project === project.slug && report.userID === account.user.id;
    const drafts = (await allReports()).filter(isOwnDraft).sort((a, b) => b.createdAt - a.createdAt);
    const opened = jobs ? lastAddedTo(drafts) : drafts[0];
    if (opened) onOpen(opened.id);
  };

  return (
    <div className="camera">
      <div className="viewfinder" data-shutter={state.kind}>
        <LiveView video={video} onMoving={setMoving} />
        {aim?.before && <Ghost key={keyOf(aim.before)} earlier={aim.before} opacity={opacity} />}
        <CameraHeader
          {...{ account, project, preferences, task }}
          jobChips={jobs && <JobChips current={jobs} project={project} onOpen={setSheet} />}
          onOpenTarget={task ? onShowTask : onChangeProject}
        >
          {aim && <AimBar {...{ aim, opacity }} onOpacity={setOpacity} onEnd={() => props.onAim(undefined)} />}
        </CameraHeader>
        {state.kind === "counting" && <strong className="countdown">{state.secondsLeft}</strong>}
        <div className="over-bottom">
          {confirmation && !draft && (
            <output key={confirmation} className="guidance light-good fleeting">
              {confirmation}
            </output>
          )}
          {!draft && mode === "photo" && project.settings.shrink_to_px && (
            <p className="aside">{text.camera.shrunk({ pixels: project.settings.shrink_to_px })}</p>
          )}
          {source.kind === "live" && isLowResolution(source) && !isFilming && (
            <p className="guidance light-fair">
              {text.camera.lowResolution({ width: source.width, height: source.height })}
            </p>
          )}
          {task && (
            <WithRules>
              <TaskDirections task={task} />
            </WithRules>
          )}
          {mode === "video" && <RecordingStatus />}
          {!isFilming && (
            <Guidance rules={project.settings.capture} hasCamera={source.kind === "live"} onHelp={props.onShowStatus} />
          )}
          {task && !isFilming && (
            <button
              type="button"
              className="button primary send"
              disabled={state.kind === "exposing"}
              onClick={onShowTask}
            >
              {photos.length > 0 ? text.tasks.done({ count: photos.length }) : text.tasks.back}
            </button>
          )}
          {draft && !task && !isFilming && (
            <SendButton
              key={draft.id}
              {...{ draft, account }}
              drafts={batch}
              isDisabled={state.kind === "exposing"}
              onOpen={() => onOpen(draft.id)}
              onQueued={() => onQueued(batchID(draft))}
            />
          )}
        </div>
      </div>
      {takesVideos && <ModeSwitch mode={mode} isDisabled={isBusy(state)} onChoose={setMode} />}
      <div className="camera-controls">
        {task?.is_shutter_only || isFilming ? (
          <span className="round-button placeholder" />
        ) : (
          <label className="round-button">
            <input
              type="file"
              accept={takesVideos ? `${pictureTypes()},${videoTypes()}` : pictureTypes()}
              multiple
              aria-label={takesVideos ? text.video.pick : text.camera.pick}
              onClick={markPickerOpen}
              onChange={pick}
            />
            <Icon name="pick" />
          </label>
        )}
        {mode === "video" ? (
          <VideoShutter view={video} target={shotTarget} isLocked={isLocked} />
        ) : (
          <button
            type="button"
            className="shutter"
            aria-label={text.camera.shutter}
            disabled={isLocked || isBusy(state)}
            onClick={take}
          />
        )}
        {draft && newest && !isFilming ? (
          <button
            type="button"
            className="round-button stack"
            aria-label={
              photos.every(isStill)
                ? text.camera.review({ count: photos.length })
                : text.video.review({ contents: contentsOf(photos) })
            }
            onClick={() => (task ? onShowTask() : onOpen(draft.id))}
          >
            <Thumbnail photo={newest} />
          </button>
        ) : (
          <span className="round-button placeholder" />
        )}
      </div>
      {pickedVideos && (
        <VideoImport
          files={pickedVideos}
          target={pickTarget}
          onDone={(hasAdded) => {
            setPickedVideos(undefined);
            if (hasAdded) void openPicked();
          }}
        />
      )}
      {sheet === "picker" && jobs && (
        <JobPicker
          nearest={jobs.nearest}
          chosen={jobs.shown?.number}
          onChoose={jobs.choose}
          onClose={() => setSheet(undefined)}
        >
          <button
            type="button"
            className="button quiet"
            onClick={() => {
              setSheet(undefined);
              onChangeProject();
            }}
          >
            {text.projects.change({ name: project.name })}
          </button>
        </JobPicker>
      )}
      {sheet === "job" && jobs?.shown && (
        <JobSheet
          {...{ account, project }}
          number={jobs.shown.number}
          current={jobs}
          onAim={(chosen) => {
            jobs.choose(chosen.job);
            props.onAim(chosen);
            setSheet(undefined);
          }}
          onClose={() => setSheet(undefined)}
        />
      )}
    </div>
  );
}
