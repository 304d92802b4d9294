import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { loadCore } from "../shared/core";
import { find } from "../shared/dom";
import { App } from "./App";
import { refreshAccount } from "./account/account";
import { followConsole, followSignOut } from "./account/follow-console";
import { countTime } from "./account/server-time";
import { Welcome } from "./account/Welcome";
import { autoSendDrafts } from "./capture/auto-send";
import { unstored } from "./capture/store-shot";
import { SavePrompt } from "./files/SavePrompt";
import { preloadScreens } from "./later/screens";
import { purgeErasedReports } from "./outbox/erasures";
import { refreshOutcomes } from "./outbox/outcomes";
import { watchNetwork } from "./outbox/schedule";
import { watchRecordings } from "./paths/recorder";
import { reconnectReceiver } from "./receiver/receiver";
import { watchDatabase } from "./state";
import { isUpgradeBlocked, readSetting } from "./storage/database";
import { text } from "./text";
import { loadRules } from "./wasm/rules";
import { registerWorker } from "./worker/updates";

async function start(): Promise<JSX.Element> {
  if (!isSecureContext) return failure(text.start.insecure);
  await Promise.all([loadCore(), settleSignIn().then(watchDatabase)]);
  watchNetwork(() =>
    followConsole()
      .then(refreshAccount)
      .finally(() => void Promise.all([refreshOutcomes(), purgeErasedReports()])),
  );
  watchRecordings();
  // If this fails, a notice tells the user that the receiver is not in use.
  reconnectReceiver().catch(() => undefined);
  document.addEventListener("visibilitychange", () => document.hidden || followConsole());
  document.addEventListener("visibilitychange", autoSendDrafts);
  void autoSendDrafts();
  addEventListener("beforeunload", (event) => unstored.get().length > 0 && event.preventDefault());
  return (
    <>
      <App />
      <SavePrompt />
    </>
  );
}

/** Waits a moment for the console's sign-in, so that someone who has one sees no form and gets no anonymous account. */
async function settleSignIn(): Promise<void> {
  await followSignOut();
  // On a poor link, someone with an account must not wait, unless they have just come from an invitation.
  if ((await readSetting("account")) && !location.hash.startsWith("#project=")) return;
  await Promise.race([followConsole(), new Promise((resolve) => setTimeout(resolve, 3000))]);
}

/** Fetches what the first screen does not need. */
function loadTheRest(): void {
  performance.mark("first-screen");
  // Without the service worker the app still works online, and the status screen says so.
  registerWorker().catch(() => undefined);
  preloadScreens();
  countTime();
  // Where no service worker caches the rules, the page must hold them before the network goes.
  const withoutWorker = setTimeout(() => loadRules().catch(() => undefined), 2000);
  void navigator.serviceWorker?.ready.then(() => clearTimeout(withoutWorker));
}

function failure(advice: string): JSX.Element {
  return (
    <Welcome title={text.start.failed}>
      <p>{advice}</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        {text.tryAgain}
      </button>
    </Welcome>
  );
}

const root = createRoot(find(document, "#app", HTMLElement));
// The app starts by itself once the other tab has closed the database. Until then, the screen must not stay blank.
isUpgradeBlocked.subscribe(() =>
  setTimeout(() => isUpgradeBlocked.get() && root.render(failure(text.start.broken)), 2000),
);
void start()
  .then((screen) => {
    root.render(screen);
    // A link to a feed loads its pictures first.
    if (isSecureContext) setTimeout(loadTheRest, location.hash.startsWith("#feed=") ? 5000 : 0);
  })
  .catch(() => root.render(failure(text.start.broken)));
