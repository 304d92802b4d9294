import { isUpgradeBlocked } from "./storage/database";
import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { loadCore } from "../shared/core";
import { find } from "../shared/dom";
import { App } from "./App";
import { refreshAccount } from "./account/account";
import { Welcome } from "./account/Welcome";
import { unstored } from "./capture/keep";
import { sendIfPutAway } from "./capture/put-away";
import { dropErased } from "./outbox/erasures";
import { refreshOutcomes } from "./outbox/outcomes";
import { followNetwork } from "./outbox/schedule";
import { followRecordings } from "./paths/recorder";
import { reconnectReceiver } from "./receiver/receiver";
import { followDatabase } from "./state";
import { text } from "./text";
import { registerWorker } from "./worker/updates";

async function start(): Promise<JSX.Element> {
  if (!isSecureContext) return failure(text.start.insecure);
  // Without it the app still works while there is a network, and the status screen says so.
  // Someone who follows a link to a feed gets its pictures before the rest of the app.
  setTimeout(() => registerWorker().catch(() => undefined), location.hash.startsWith("#feed=") ? 5000 : 0);
  await Promise.all([loadCore(), followDatabase()]);
  followNetwork(() => refreshAccount().finally(() => void Promise.all([refreshOutcomes(), dropErased()])));

  followRecordings();
  // The notice says that it is not in use.
  reconnectReceiver().catch(() => undefined);
  document.addEventListener("visibilitychange", sendIfPutAway);
  void sendIfPutAway();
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
