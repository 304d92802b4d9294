import { useEffect, useState } from "react";
import { ProjectList, SignInForm } from "./account/Welcome";
import { CameraScreen } from "./capture/CameraScreen";
import { shutter } from "./capture/shutter";
import { loadFormRules } from "./forms/rules";
import { Notices } from "./Notices";
import { PhotosScreen } from "./photos/PhotosScreen";
import { ReportSheet } from "./photos/ReportSheet";
import { camera, startCamera, stopCamera } from "./sensors/camera";
import { followCompass } from "./sensors/compass";
import { followPosition } from "./sensors/position";
import { askToPersist } from "./sensors/space";
import { SettingsScreen } from "./settings/SettingsScreen";
import { stored } from "./state";
import { StatusScreen } from "./status/StatusScreen";
import { batchOf } from "./storage/drafts";
import type { Account, CaptureRules } from "./storage/records";
import { isUnsent } from "./storage/reports";
import { text } from "./text";
import { useIsVisible, useObserved } from "./ui/hooks";
import { Icon } from "./ui/Icon";
import { Sheet } from "./ui/Sheet";

const tabs = ["camera", "photos", "status", "settings"] as const;

/** The app of someone who is signed in. */
export function Tabs({ account }: { account: Account }): JSX.Element {
  const { project, preferences, reports } = useObserved(stored);
  const [tab, setTab] = useState<(typeof tabs)[number]>("camera");
  const [sheet, setSheet] = useState<"projects" | "signIn">();
  const [openID, setOpenID] = useState<string>();
  useSensors(project?.settings.capture, preferences.sampleCount);
  useEffect(() => void askToPersist(), []);
  useRulesInReserve();

  const opened = reports.find(({ id }) => id === openID);
  const draft = reports.find((report) => report.state === "draft" && report.project === project?.slug);
  const unsent = reports.filter(isUnsent).length;
  const [changeProject, closeSheet] = [(): void => setSheet("projects"), (): void => setSheet(undefined)];

  return (
    <div className={`app tab-${project ? tab : "other"}`}>
      <Notices
        account={account}
        onSignIn={() => setSheet("signIn")}
        onShowReports={tab === "photos" ? undefined : () => setTab("photos")}
      />
      <main>
        {tab === "camera" && project && (
          <CameraScreen
            {...{ account, project, preferences }}
            batch={draft ? batchOf(draft, reports) : []}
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
            {name === "photos" && unsent > 0 && (
              <span className="count" title={text.photos.unsent(unsent)}>
                {unsent}
              </span>
            )}
          </button>
        ))}
      </nav>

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

/** With no service worker to hold them, the form rules are fetched while there is a network, but after the camera. */
function useRulesInReserve(): void {
  const hasCameraAnswered = useObserved(camera).kind !== "starting";
  useEffect(() => {
    if (hasCameraAnswered && !navigator.serviceWorker?.controller) loadFormRules().catch(() => undefined);
  }, [hasCameraAnswered]);
}
