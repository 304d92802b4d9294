import { useEffect, useState } from "react";
import { ProjectList, SignInForm } from "./account/Welcome";
import { CameraScreen } from "./capture/CameraScreen";
import { shutter } from "./capture/shutter";
import { Notices } from "./Notices";
import { PathSheet } from "./paths/PathSheet";
import { PathsScreen } from "./paths/PathsScreen";
import { PhotosScreen } from "./photos/PhotosScreen";
import { ReportSheet } from "./photos/ReportSheet";
import { camera, startCamera, stopCamera } from "./sensors/camera";
import { followCompass } from "./sensors/compass";
import { followPosition } from "./sensors/position";
import { askToPersist } from "./sensors/space";
import { SettingsScreen } from "./settings/SettingsScreen";
import { has, stored } from "./state";
import { StatusScreen } from "./status/StatusScreen";
import { batchOf } from "./storage/drafts";
import type { Account, CaptureRules, LocalTask } from "./storage/records";
import { isUnsent } from "./storage/reports";
import { TaskSheet } from "./tasks/TaskSheet";
import { TasksScreen } from "./tasks/TasksScreen";
import { text } from "./text";
import { useIsVisible, useObserved } from "./ui/hooks";
import { Icon } from "./ui/Icon";
import { Sheet } from "./ui/Sheet";
import { loadRules } from "./wasm/rules";
import { WithRules } from "./wasm/WithRules";

const allTabs = ["camera", "tasks", "paths", "photos", "status", "settings"] as const;
type Tab = (typeof allTabs)[number];

/** The app of someone who is signed in. */
export function Tabs({ account }: { account: Account }): JSX.Element {
  const { project, preferences, reports, tasks, paths } = useObserved(stored);
  const tabs = allTabs.filter((name) =>
    name === "tasks" ? has(project, name) : name !== "paths" || has(project, name) || paths.length > 0,
  );
  // With the id of the task that the camera or a new path is for.
  const [place, setPlace] = useState<{ tab: Tab; task?: string }>({ tab: "camera" });
  const tab = tabs.includes(place.tab) ? place.tab : "camera";
  const setTab = (name: Tab): void => setPlace({ tab: name });
  const [openTaskID, setOpenTaskID] = useState<string>();
  const [openPathID, setOpenPathID] = useState<string>();
  const [sheet, setSheet] = useState<"projects" | "signIn">();
  const [openID, setOpenID] = useState<string>();
  useSensors(project?.settings.capture, preferences.sampleCount);
  useEffect(() => void askToPersist(), []);
  useRulesInReserve();

  const opened = reports.find(({ id }) => id === openID);
  const openTask = tasks.find(({ task }) => task.id === openTaskID);
  const openPath = paths.find(({ id, state }) => id === openPathID && state !== "recording");
  const task = tasks.find(
    (local) => local.task.id === place.task && local.project === project?.slug && !local.loss,
  )?.task;
  const drafts = reports.filter(
    (report) => report.state === "draft" && report.project === project?.slug && report.task === task?.id,
  );
  const unsent = reports.filter(isUnsent).length;
  const fresh = tasks.filter((local) => local.project === project?.slug && wantsAttention(local)).length;
  const showTask = (id?: string): void => {
    setTab("tasks");
    setOpenTaskID(id);
  };
  const closePath = (): void => {
    setOpenPathID(undefined);
    if (task) showTask(task.id);
  };
  const [changeProject, closeSheet] = [(): void => setSheet("projects"), (): void => setSheet(undefined)];

  return (
    <div className={`app tab-${project ? tab : "other"}`}>
      <Notices
        account={account}
        onSignIn={() => setSheet("signIn")}
        onShowReports={tab === "photos" ? undefined : () => setTab("photos")}
        onShowPaths={tab === "paths" ? undefined : () => setTab("paths")}
        onShowTask={showTask}
      />
      <main>
        {tab === "camera" && project && (
          <CameraScreen
            {...{ account, project, preferences, task }}
            batch={task ? [...drafts].reverse() : drafts[0] ? batchOf(drafts[0], reports) : []}
            onShowTask={() => showTask(task?.id)}
            onOpen={setOpenID}
            onChangeProject={changeProject}
          />
        )}
        {tab === "camera" && !project && (
          <div className="screen">
            <h1>{text.projects.title}</h1>
            <ProjectList account={account} />
          </div>
        )}
        {tab === "tasks" && project && (
          <WithRules>
            <TasksScreen project={project} onOpen={setOpenTaskID} />
          </WithRules>
        )}
        {tab === "paths" && project && <PathsScreen {...{ account, project, task }} onOpen={setOpenPathID} />}
        {tab === "photos" && <PhotosScreen reports={reports} account={account} onOpen={setOpenID} />}
        {tab === "status" && <StatusScreen />}
        {tab === "settings" && <SettingsScreen account={account} onChangeProject={changeProject} />}
      </main>
      <nav className="tab-bar" aria-label={text.tabs.label}>
        {tabs.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === tab ? "page" : undefined}
            onClick={() => setTab(name)}
          >
            <Icon name={name} />
            {text.tabs[name]}
            {name === "tasks" && fresh > 0 && (
              <span className="count" title={text.tasks.fresh(fresh)}>
                {fresh}
              </span>
            )}
            {name === "photos" && unsent > 0 && (
              <span className="count" title={text.photos.unsent(unsent)}>
                {unsent}
              </span>
            )}
          </button>
        ))}
      </nav>

      {openTask && (
        <WithRules>
          <TaskSheet
            key={openTask.task.id}
            local={openTask}
            account={account}
            onWork={(name) => {
              setPlace({ tab: name, task: openTask.task.id });
              setOpenTaskID(undefined);
            }}
            onOpenReport={setOpenID}
            onOpenPath={setOpenPathID}
            onClose={() => setOpenTaskID(undefined)}
          />
        </WithRules>
      )}
      {openPath && (
        <WithRules>
          <PathSheet key={openPath.id} path={openPath} onClose={closePath} />
        </WithRules>
      )}
      {opened && <ReportSheet key={opened.id} report={opened} account={account} onClose={() => setOpenID(undefined)} />}
      {sheet === "projects" && (
        <Sheet title={text.projects.title} onClose={closeSheet}>
          <ProjectList account={account} onChosen={closeSheet} />
        </Sheet>
      )}
      {sheet === "signIn" && account.isExpired && (
        <Sheet title={text.signIn.title} onClose={closeSheet}>
          <SignInForm name={account.user.name} />
        </Sheet>
      )}
    </div>
  );
}

const wantsAttention = ({ task, isSeenUntold, answer, loss }: LocalTask): boolean =>
  !answer && !loss && (task.state === "returned" || (task.state === "new" && !isSeenUntold));

/** The sensors run on every tab, so that the shutter is ready at once, but never while the app is put away. */
function useSensors(rules: CaptureRules | undefined, sampleCount: number | undefined): void {
  const isActive = useIsVisible() && rules !== undefined;
  // Compared as text, because fetching the same rules again must not restart the averaging.
  const ruleText = JSON.stringify(rules);
  useEffect(
    () => (isActive ? followPosition(JSON.parse(ruleText), sampleCount) : undefined),
    [isActive, ruleText, sampleCount],
  );
  useEffect(() => (isActive ? followCompass() : undefined), [isActive]);
  // A phone can be pocketed before its camera has delivered.
  const needsCamera = useObserved(shutter).kind === "exposing" || isActive;
  useEffect(() => {
    if (needsCamera) void startCamera();
    return stopCamera;
  }, [needsCamera]);
}

/** With no service worker to hold them, the other rules are fetched while there is a network, but after the camera. */
function useRulesInReserve(): void {
  const hasCameraAnswered = useObserved(camera).kind !== "starting";
  useEffect(() => {
    if (hasCameraAnswered && !navigator.serviceWorker?.controller) loadRules().catch(() => undefined);
  }, [hasCameraAnswered]);
}
