import { useEffect, useState } from "react";
import { ProjectList } from "./account/ProjectList";
import { CameraScreen } from "./capture/CameraScreen";
import { CampaignDates } from "./feed/CampaignDates";
import { openSheet, sheetStack } from "./feed/sheet-stack";
import { type Topic, useUnreadCount } from "./inbox/inbox";
import type { Aim } from "./jobs/earlier-photo";
import {
  FeedScreen,
  InboxList,
  PathSheet,
  PathsScreen,
  PhoneCheck,
  PhotosScreen,
  ReportMapScreen,
  ReportSheet,
  ReviewSheet,
  SettingsScreen,
  Sheets,
  SignInSheet,
  StatusScreen,
  TaskSheet,
  TasksScreen,
} from "./later/screens";
import { Notices } from "./Notices";
import { confirmationOf, type SendAction } from "./outbox/confirmation";
import type { OwnPath } from "./paths/own-paths";
import { isCheckUnderWay } from "./phone-check/progress";
import { openedReport } from "./photos/opened-report";
import { askToPersist } from "./sensors/storage-space";
import { useSensors } from "./sensors/useSensors";
import { hasFeature, stored } from "./state";
import { batchOf, lastAddedTo } from "./storage/drafts";
import { hasJobs, isReviewedInApp } from "./storage/job-caches";
import type { Account } from "./storage/records/account";
import type { LocalTask } from "./storage/records/fieldwork";
import { isUnsent } from "./storage/reports";
import { type Tab, TabBar, tabsOf } from "./TabBar";
import { text } from "./text";
import { useObserved } from "./ui/hooks";
import { Sheet } from "./ui/Sheet";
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
  /** The shot of a job that the camera is for. */
  aim?: Aim;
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
  const isCommunity = hasFeed || tabs.includes("map");
  const setTab = (name: Tab): void => setPlace({ tab: name });
  const [openTaskID, setOpenTaskID] = useState<string>();
  const [chosenPath, choosePath] = useState<OwnPath>();
  const [sheet, setSheet] = useState<"projects" | "signIn" | "status" | "check" | "review" | undefined>(() =>
    isCheckUnderWay() ? "check" : undefined,
  );
  const openID = useObserved(openedReport);
  const setOpenID = (id: string | undefined): void => openedReport.set(id);
  useEffect(() => () => setOpenID(undefined), []);
  // Someone who only reads a feed or a map is not asked for their position. The phone's check has its own sensors.
  const isReading =
    isCommunity && ["feed", "map", "inbox", "settings", "photos"].includes(tab) && !openID && sheet !== "status";
  const needsSensors = (!isReading && sheet !== "check") || paths.some(({ state }) => state === "recording");
  useSensors(needsSensors ? project?.settings.capture : undefined, preferences.sampleCount);
  const unread = useUnreadCount(account);
  useEffect(() => void askToPersist(), []);
  const hasCommunitySheets = useObserved(sheetStack).length > 0;

  const opened = reports.find(({ id }) => id === openID);
  const openTask = tasks.find(({ task }) => task.id === openTaskID);
  const openPath = chosenPath?.isRemote
    ? chosenPath
    : paths.find(({ id, state }) => id === chosenPath?.id && state !== "recording");
  const task = tasks.find(
    (local) => local.task.id === place.task && local.project === project?.slug && !local.loss,
  )?.task;
  const drafts = reports.filter(
    (report) => report.state === "draft" && report.project === project?.slug && report.task === task?.id,
  );
  // Going back and forth between two jobs adds to the older draft again.
  const draft = hasJobs(project) ? lastAddedTo(drafts) : drafts[0];
  const unsent = reports.filter(isUnsent).length;
  const fresh = tasks.filter((local) => local.project === project?.slug && wantsAttention(local)).length;
  const showTask = (id?: string): void => {
    setTab("tasks");
    setOpenTaskID(id);
  };
  const confirmation = confirmationOf(place.sendAction, reports);
  const confirmSending = (sendAction: SendAction): void =>
    setPlace({ tab: isCommunity ? (hasFeed ? "feed" : "map") : tab, sendAction });
  const closePath = (): void => {
    choosePath(undefined);
    if (task) showTask(task.id);
  };
  const showTopic = ({ project: slug, report_id, task_id, url, kind }: Topic): void => {
    setSheet(undefined);
    const home = account.projects.find((other) => other.slug === slug);
    if (kind === "result" && url) open(url, "_blank", "noopener");
    else if (home && report_id && hasFeature(home, "feed")) openSheet("post", home, report_id);
    else if (report_id && reports.some(({ id }) => id === report_id)) setOpenID(report_id);
    else if (task_id && tasks.some((local) => local.task.id === task_id)) showTask(task_id);
    else if (url) open(url, "_blank", "noopener");
    else setTab("inbox");
  };
  useEffect(() => {
    if (!topic) return;
    showTopic(topic);
    onTopicShown();
  }, [JSON.stringify(topic)]);
  const closeSheet = (): void => setSheet(undefined);

  return (
    <div className={`app tab-${project ? tab : "other"}`}>
      <Notices
        account={account}
        onSignIn={() => setSheet("signIn")}
        onShowReports={tab === "photos" ? undefined : () => setTab("photos")}
        onShowPaths={tab === "paths" ? undefined : () => setTab("paths")}
        onShowTask={showTask}
        onOpenReport={setOpenID}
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
        {tab === "camera" && project && sheet !== "check" && (
          <CameraScreen
            {...{ account, project, preferences, task, confirmation }}
            batch={task ? [...drafts].reverse() : draft ? batchOf(draft, reports) : []}
            aim={place.aim}
            onAim={(aim) => setPlace({ tab, aim })}
            onQueued={(batch) => setPlace({ tab, sendAction: { batch } })}
            onShowTask={() => showTask(task?.id)}
            onOpen={setOpenID}
            onChangeProject={() => setSheet("projects")}
            onShowStatus={() => setSheet("status")}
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
        {tab === "paths" && project && <PathsScreen {...{ account, project, task }} onOpen={choosePath} />}
        {tab === "photos" && (
          <PhotosScreen
            reports={reports}
            account={account}
            onOpen={setOpenID}
            onOpenPath={choosePath}
            onReview={() => setSheet("review")}
          />
        )}
        {tab === "settings" && <SettingsScreen account={account} onOpen={setSheet} />}
      </main>
      <TabBar
        {...{ tabs, tab }}
        counts={{ tasks: fresh, photos: unsent, inbox: unread }}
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
            onOpenPath={choosePath}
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
      {hasCommunitySheets && <Sheets />}
      {sheet === "review" && project && isReviewedInApp(project) && (
        <ReviewSheet {...{ account, project }} onClose={closeSheet} />
      )}
      {sheet === "check" && <PhoneCheck account={account} onClose={closeSheet} />}

      {sheet === "status" && (
        <Sheet title={text.status.title} onClose={closeSheet}>
          <StatusScreen onCheck={() => setSheet("check")} />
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
