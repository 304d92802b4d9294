import { Filing } from "../forms/filing";
import { sendSoon } from "../outbox/schedule";
import { readSetting } from "../storage/database";
import { batchOf } from "../storage/drafts";
import { allReports } from "../storage/reports";

/** Long enough for a reload, after which the user is still at work on the draft. */
const graceMilliseconds = 120_000;

let isPicking = false;

/** The system's photo picker hides the app too, but its user is coming back. */
export function notePicking(): void {
  isPicking = true;
}

/**
 * Someone who takes a photo for work and pockets the phone expects it to arrive. A draft that they have opened is
 * theirs, and so is the choice to publish.
 */
export async function sendIfPutAway(): Promise<void> {
  const isHidden = document.hidden;
  if (isHidden && isPicking) return;
  isPicking = false;
  const [account, preferences] = await Promise.all([readSetting("account"), readSetting("preferences")]);
  if (!account || preferences?.sendsWhenPutAway === false) return;

  const reports = await allReports();
  for (const report of reports) {
    if (report.state !== "draft" || report.task || report.userID !== account.user.id) continue;
    const batch = batchOf(report, reports);
    const photos = batch.flatMap((draft) => draft.photos);
    const isLeft = isHidden || photos.every(({ addedAt }) => Date.now() - addedAt > graceMilliseconds);
    if (!isLeft || batch.some(({ wasOpened }) => wasOpened)) continue;
    const filing = await Filing.of(report, account).catch(() => undefined);
    if (filing?.project?.is_public !== false) continue;
    const started = filing.start(report.text);
    // Nobody has confirmed what would be assumed, and it could be the wrong job.
    if (filing.assumes(started) || !filing.check(started).isAccepted) continue;
    await filing.queue(report, started, { wasPutAway: true });
    sendSoon();
  }
}
