import { useEffect, useState } from "react";
import { ProjectList } from "./account/ProjectList";
import { SignInSheet } from "./account/SignInSheet";
import { CameraScreen } from "./capture/CameraScreen";
import { CampaignDates } from "./feed/CampaignDates";
import { FeedScreen } from "./feed/FeedScreen";
import { Sheets } from "./feed/Sheets";
import { openSheet } from "./feed/sheet-stack";
import { InboxList } from "./inbox/InboxList";
import { type Topic, useUnreadCount } from "./inbox/inbox";
import { Notices } from "./Notices";
import { confirmationOf, type SendAction } from "./outbox/confirmation";
import { PathSheet } from "./paths/PathSheet";
import { PathsScreen } from "./paths/PathsScreen";
import { PhotosScreen } from "./photos/PhotosScreen";
import { ReportSheet } from "./photos/ReportSheet";
import { ReportMapScreen } from "./report-map/ReportMapScreen";
import { askToPersist } from "./sensors/storage-space";
import { useSensors } from "./sensors/useSensors";
import { SettingsScreen } from "./settings/SettingsScreen";
import { hasFeature, stored } from "./state";
import { StatusScreen } from "./status/StatusScreen";
import { batchOf } from "./storage/drafts";
import type { Account, LocalTask } from "./storage/records";
import { isUnsent } from "./storage/reports";
import { type Tab, TabBar, tabsOf } from "./TabBar";
import { TaskSheet } from "./tasks/TaskSheet";
import { TasksScreen } from "./tasks/TasksScreen";
import { text } from "./text";
import { useObserved } from "./ui/hooks";
import { Sheet } from "./ui/Sheet";
import { usePreloadedRules } from "./wasm/usePreloadedRules";
import { WithRules } from "./wasm/WithRules";

interface Props {
  account: Account;
  /** The subject of the push notification that opened the app. */
  topic?: Topic;
  onTopicShown(): void;
}

interface Place {
  tab: Tab;
  /** The task that the camera or a new path is for. */
  task?: string;
  /** What the user has just sent, for the confirmation on this tab. */
  sendAction?: SendAction;
}

/** The app's main screen for a signed-in user. */
export function Tabs({ account, topic, onTopicShown }: Props): JSX.Element {
  const { project, preferences, reports, tasks, paths } = useObserved(stored);
  const [tabs, hasFeed] = [tabsOf(project, paths.length > 0), hasFeature(project, "feed")];
  const [place, setPlace] = useState<Place>({ tab: "feed" });
  const [topRequests, setTopRequests] = useState(0);
  const tab = tabs.includes(place.tab) ? place.tab : tabs.includes("map") ? "map" : "camera";
  const hasInboxTab = tabs.includes("inbox");
  const setTab = (name: Tab): void => setPlace({ tab: name });
  const [openTaskID, setOpenTaskID] = useState<string>();
  const [openPathID, setOpenPathID] = useState<string>();
  const [sheet, setSheet] = useState<"projects" | "signIn" | "inbox" | "status">();
  const [openID, setOpenID] = useState<string>();
  // Someone who only reads a feed or a map is not asked for the camera.
  const isReading =
    hasInboxTab && ["feed", "map", "inbox", "settings", "photos"].includes(tab) && !openID && sheet !== "status";
  useSensors(
    isReading && !paths.some(({ state }) => state === "recording") ? undefined : project?.settings.capture,
    preferences.sampleCount,
  );
  const unread = useUnreadCount(account);
  useEffect(() => void askToPersist(), []);
  usePreloadedRules();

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
  const confirmation = confirmationOf(place.sendAction, reports);
  const confirmSending = (sendAction: SendAction): void =>
    setPlace({ tab: hasInboxTab ? (hasFeed ? "feed" : "map") : tab, sendAction });
  const closePath = (): void => {
    setOpenPathID(undefined);
    if (task) showTask(task.id);
  };
  const showTopic = ({ project: slug, report_id, task_id, url }: Topic): void => {
    setSheet(undefined);
    const home = account.projects.find((other) => other.slug === slug);
    if (home && report_id && hasFeature(home, "feed")) openSheet("post", home, report_id);
    else if (report_id && reports.some(({ id }) => id === report_id)) setOpenID(report_id);
    else if (task_id && tasks.some((local) => local.task.id === task_id)) showTask(task_id);
    else if (url) open(url, "_blank", "noopener");
    else setSheet("inbox");
  };
  useEffect(() => {
    if (!topic) return;
    showTopic(topic);
    onTopicShown();
  }, [JSON.stringify(topic)]);
  const [changeProject, closeSheet] = [(): void => setSheet("projects"), (): void => setSheet(undefined)];

  return (
    <div className={`app tab-${project ? tab : "other"}`}>
      <Notices
        account={account}
        onSignIn={() => setSheet("signIn")}
        onShowReports={tab === "photos" ? undefined : () => setTab("photos")}
        onShowPaths={tab === "paths" ? undefined : () => setTab("paths")}
        onShowTask={showTask}
        onOpenDraft={tab === "feed" || tab === "map" ? setOpenID : undefined}
      >
        {tab === "camera" && project && <CampaignDates project={project} />}
      </Notices>
      <main>
        {project && hasFeed && (
          <FeedScreen
            key={project.slug}
            {...{ project, topRequests }}
            isHidden={tab !== "feed"}
            onPost={() => setTab("camera")}
          />
        )}
        {tab === "map" && project && (
          <ReportMapScreen
            key={project.slug}
            {...{ account, project, confirmation }}
            onReport={() => setTab("camera")}
          />
        )}
        {tab === "inbox" && (
          <div className="screen">
            <h1>{text.inbox.title}</h1>
            <InboxList account={account} onOpen={showTopic} />
          </div>
        )}
        {tab === "camera" && project && (
          <CameraScreen
            {...{ account, project, preferences, task, confirmation }}
            batch={task ? [...drafts].reverse() : drafts[0] ? batchOf(drafts[0], reports) : []}
            onQueued={(batch) => setPlace({ tab, sendAction: { batch } })}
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
        {tab === "settings" && (
          <SettingsScreen
            account={account}
            onChangeProject={changeProject}
            extra={hasInboxTab ? "status" : "inbox"}
            onOpen={setSheet}
          />
        )}
      </main>
      <TabBar
        {...{ tabs, tab }}
        counts={{ tasks: fresh, photos: unsent, [hasInboxTab ? "inbox" : "settings"]: unread }}
        onChoose={(name) => (name === "feed" && tab === name ? setTopRequests(topRequests + 1) : setTab(name))}
      />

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
      {opened && (
        <ReportSheet
          key={opened.id}
          report={opened}
          account={account}
          onSent={(sendAction) => !task && confirmSending(sendAction)}
          onClose={() => setOpenID(undefined)}
        />
      )}
      <Sheets />
      {sheet === "inbox" && (
        <Sheet title={text.inbox.title} onClose={closeSheet}>
          <InboxList account={account} onOpen={showTopic} />
        </Sheet>
      )}
      {sheet === "status" && (
        <Sheet title={text.tabs.status} onClose={closeSheet}>
          <StatusScreen />
        </Sheet>
      )}
      {sheet === "projects" && (
        <Sheet title={text.projects.title} onClose={closeSheet}>
          <ProjectList account={account} onChosen={closeSheet} />
        </Sheet>
      )}
      {sheet === "signIn" && (account.isExpired || account.user.is_anonymous) && (
        <SignInSheet account={account} onClose={closeSheet} />
      )}
    </div>
  );
}

const wantsAttention = ({ task, isSeenUntold, answer, loss }: LocalTask): boolean =>
  !answer && !loss && (task.state === "returned" || (task.state === "new" && !isSeenUntold));
