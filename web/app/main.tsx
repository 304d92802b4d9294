import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { loadCore } from "../shared/core";
import { find } from "../shared/dom";
import { App } from "./App";
import { refreshAccount } from "./account/account";
import { Welcome } from "./account/Welcome";
import { autoSendDrafts } from "./capture/auto-send";
import { unstored } from "./capture/store-shot";
import { purgeErasedReports } from "./outbox/erasures";
import { refreshOutcomes } from "./outbox/outcomes";
import { watchNetwork } from "./outbox/schedule";
import { watchRecordings } from "./paths/recorder";
import { reconnectReceiver } from "./receiver/receiver";
import { watchDatabase } from "./state";
import { isUpgradeBlocked } from "./storage/database";
import { text } from "./text";
import { registerWorker } from "./worker/updates";

async function start(): Promise<JSX.Element> {
  if (!isSecureContext) return failure(text.start.insecure);
  // Without the service worker the app still works online, and the status screen says so. For a link to a feed it is
  // registered later, so that the pictures load first.
  setTimeout(() => registerWorker().catch(() => undefined), location.hash.startsWith("#feed=") ? 5000 : 0);
  await Promise.all([loadCore(), watchDatabase()]);
  watchNetwork(() => refreshAccount().finally(() => void Promise.all([refreshOutcomes(), purgeErasedReports()])));
  watchRecordings();
  // If this fails, a notice tells the user that the receiver is not in use.
  reconnectReceiver().catch(() => undefined);
  document.addEventListener("visibilitychange", autoSendDrafts);
  void autoSendDrafts();
  addEventListener("beforeunload", (event) => unstored.get().length > 0 && event.preventDefault());
  return <App />;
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
  .catch(() => failure(text.start.broken))
  .then((screen) => root.render(screen));
