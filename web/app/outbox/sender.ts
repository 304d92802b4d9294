import { RequestError } from "../../shared/api";
import { markIfExpired } from "../account/server";
import { Observable } from "../observable";
import { sendSightings } from "../report-map/sightings";
import { readSetting } from "../storage/database";
import { FileGone } from "../storage/file-parts";
import { allReports, changeReport } from "../storage/reports";
import { sendAttachment } from "./attachment-delivery";
import { sendDecisions } from "./decision-delivery";
import { Delivery, ReportDeleted } from "./delivery";
import { errandsOf, isDue } from "./due";
import { GaveWay } from "./large-upload";
import { sendPathsAndAnswers } from "./task-delivery";

/** The report that is being sent, by this tab, another one or the service worker. */
export const sending = new Observable<{ id: string; fraction: number } | undefined>(undefined);
const otherContexts = new BroadcastChannel("trigpoint-sending");
otherContexts.onmessage = ({ data }) => sending.set(data);

function announce(progress: ReturnType<typeof sending.get>): void {
  sending.set(progress);
  otherContexts.postMessage(progress);
}

/** Tries all waiting work of the signed-in user once, photos first. Resolves to whether any is worth another try. */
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
    const reports = (await allReports()).filter(({ userID }) => userID === account.user.id);
    const errand = errandsOf(reports).find(({ key }) => !tried.has(key));
    if (!navigator.onLine) return reports.some(isDue);
    if (!errand || errand.isLarge) {
      // These are small, and so do not wait for a video either.
      const pending = [await sendPathsAndAnswers(account), await sendSightings(account), await sendDecisions(account)];
      if (!errand) return pending.includes(true) || reports.some(isDue);
    }
    const { key, report, attachment } = errand;
    tried.add(key);

    try {
      const onProgress = (fraction: number): void => announce({ id: report.id, fraction });
      onProgress(0);
      if (attachment) await sendAttachment(attachment, report, account, onProgress);
      else await new Delivery(report, account, onProgress).run();
    } catch (error) {
      // What it gave way to may be new work on a report that has had its turn.
      if (error instanceof GaveWay) tried.clear();
      const isCalledOff = [GaveWay, ReportDeleted, FileGone].some((kind) => error instanceof kind);
      if (isCalledOff || (await markIfExpired(error, account.token))) continue;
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
