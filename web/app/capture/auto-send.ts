import { lacksConsent } from "../consent/consents";
import { FormModel } from "../forms/form-model";
import { sendSoon } from "../outbox/schedule";
import { readAll, readSetting } from "../storage/database";
import { batchOf } from "../storage/drafts";
import { allReports } from "../storage/reports";

/** How long a draft stays after its last photo while the app is visible. Long enough to survive a reload. */
const graceMilliseconds = 120_000;

let isPicking = false;

/** Records that the system's photo picker is open. It hides the app too, but must not send the drafts. */
export function markPickerOpen(): void {
  isPicking = true;
}

/**
 * Sends the drafts of a user who has left the app, because they expect their photos to arrive. It skips drafts that
 * they have opened, drafts for public projects, and drafts that need their consent.
 */
export async function autoSendDrafts(): Promise<void> {
  const isHidden = document.hidden;
  if (isHidden && isPicking) return;
  isPicking = false;
  const [account, preferences] = await Promise.all([readSetting("account"), readSetting("preferences")]);
  if (!account || preferences?.sendsWhenPutAway === false) return;

  // A video that is still being stored belongs in a draft. The recorder calls this again when it is done.
  if ((await readAll("incomingFiles")).some(({ userID }) => userID === account.user.id)) return;

  const reports = await allReports();
  for (const report of reports) {
    if (report.state !== "draft" || report.task || report.userID !== account.user.id) continue;
    const batch = batchOf(report, reports);
    const photos = batch.flatMap((draft) => draft.photos);
    const isAbandoned =
      isHidden ||
      photos.every(({ addedAt, video }) => Date.now() - addedAt - (video?.seconds ?? 0) * 1000 > graceMilliseconds);
    if (!isAbandoned || batch.some(({ wasOpened }) => wasOpened)) continue;
    const formModel = await FormModel.of(report, account).catch(() => undefined);
    if (formModel?.project?.is_public !== false || lacksConsent(formModel.project, account)) continue;
    const started = formModel.start(report.text);
    // Values carried over from the last report need the user's confirmation, as they could name the wrong job.
    if (formModel.hasUnconfirmedValues(started) || !formModel.check(started).isAccepted) continue;
    await formModel.queue(report, started, { wasPutAway: true });
    sendSoon();
  }
}
