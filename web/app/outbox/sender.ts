import { RequestError } from "../../shared/api";
import { markIfExpired } from "../account/server";
import { Observable } from "../observable";
import { sendSightings } from "../report-map/sightings";
import { readSetting } from "../storage/database";
import { allReports, changeReport } from "../storage/reports";
import { sendDecisions } from "./decision-delivery";
import { Delivery, ReportDeleted } from "./delivery";
import { awaitsEarlierPhoto, isDue } from "./due";
import { sendPathsAndAnswers } from "./task-delivery";

/** The report that is being sent, by this tab, another one or the service worker. */
export const sending = new Observable<{ id: string; fraction: number } | undefined>(undefined);
const otherContexts = new BroadcastChannel("trigpoint-sending");
otherContexts.onmessage = ({ data }) => sending.set(data);

function announce(progress: ReturnType<typeof sending.get>): void {
  sending.set(progress);
  otherContexts.postMessage(progress);
}

/** Tries each waiting report of the signed-in user once, oldest first. Resolves to whether any is worth another try. */
export function sendWaiting(): Promise<boolean> {
  // Two senders would do no harm, but would interrupt each other's uploads.
  return navigator.locks ? navigator.locks.request("trigpoint-outbox", sendAll) : sendAll();
}

async function sendAll(): Promise<boolean> {
  const tried = new Set<string>();
  for (;;) {
    // Read the account each time, because the signed-in user can change.
    const account = await readSetting("account");
    if (!account || account.isExpired) return false;
    const reports = await allReports();
    const due = reports.filter((report) => report.userID === account.user.id && isDue(report));
    const [report] = due
      .filter((one) => !tried.has(one.id) && !awaitsEarlierPhoto(one, reports))
      .sort((a, b) => a.createdAt - b.createdAt);
    if (!navigator.onLine) return due.length > 0;
    if (!report)
      return [
        await sendPathsAndAnswers(account),
        await sendSightings(account),
        await sendDecisions(account),
        due.length > 0,
      ].includes(true);
    tried.add(report.id);

    try {
      announce({ id: report.id, fraction: 0 });
      await new Delivery(report, account, (fraction) => announce({ id: report.id, fraction })).run();
    } catch (error) {
      if (error instanceof ReportDeleted || (await markIfExpired(error, account.token))) continue;
      const failure = error instanceof RequestError ? error : new RequestError(String(error), 500);
      await storeFailure(report.id, failure);
      if (failure.status === 0) return true;
    } finally {
      announce(undefined);
    }
  }
}

function storeFailure(id: string, { record, isTransient }: RequestError): Promise<unknown> {
  return changeReport(id, (report) => {
    report.failure = { ...record, isFinal: !isTransient };
    if (isTransient || report.state !== "waiting") return;
    report.state = "refused";
    // A report refused for its content was never accepted. So unfreeze it, and send a waiting edit in its place.
    if (![413, 415, 422].includes(record.status) && record.reason !== "too_many_entries") return;
    report.wasSubmitted = false;
    if (report.correction)
      Object.assign(report, { state: "waiting", text: report.correction, correction: undefined, failure: undefined });
  });
}
