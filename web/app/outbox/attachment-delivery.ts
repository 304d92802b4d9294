// Sends the videos and documents of a report that has arrived.
import { RequestError } from "../../shared/api";
import type { Photo, ReportDocument, SignedCapture } from "../../shared/api-types";
import { randomUUID } from "../../shared/uuid";
import { enrol } from "../account/device-key";
import { call } from "../account/server";
import { changeFile, unsentAttachments } from "../storage/attachments";
import { dropFileParts } from "../storage/file-parts";
import type { Account } from "../storage/records/account";
import type { LocalFile, LocalReport } from "../storage/records/reports";
import { changeReport } from "../storage/reports";
import { uploadLargeFile } from "./large-upload";
import { applyReceipt, entryOf, pathOf, type Receipt } from "./receipt";

/** A video has a capture, and a document has none. */
type Attachment = LocalFile & { capture?: SignedCapture };

/** Sends one attachment. A refusal is stored with it, so that the others still go. */
export async function sendAttachment(
  file: Attachment,
  report: LocalReport,
  account: Account,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const note = (values: Partial<LocalFile>): Promise<unknown> =>
    changeReport(report.id, (now) => changeFile(now, file.id, values));
  try {
    // It may have arrived already: with an answer that was lost, or from a saved outbox.
    if (!(await settle(file, report, account))) {
      const url = await uploadLargeFile(file, report.id, account, (sent) => onProgress(sent / file.byteCount));
      await submit(file, url, report, account);
      if (!(await settle(file, report, account))) throw RequestError.unexpected();
    }
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (error.code === "upload_unavailable") await note({ isUploaded: false });
    if (!error.isRefusal) throw error;
    if (file.capture && (error.code === "locked" || error.code === "held_by_task")) await splitOff(file.id, report.id);
    else await note({ failure: error.record });
  }
  await changeReport(report.id, (now) => now.correction || Object.assign(now, { failure: undefined }));
}

async function submit(
  { capture }: Attachment,
  url: string | undefined,
  report: LocalReport,
  account: Account,
): Promise<Photo | ReportDocument> {
  const upload = url?.split("/").pop();
  if (!capture) return call(account.token, "POST", `${pathOf(report)}/documents?upload=${upload}`);
  if (capture.public_key) await enrol(capture.public_key, report.project, account);
  return call(account.token, "POST", `${pathOf(report)}/videos`, {
    upload,
    capture,
    sent_at: new Date().toISOString(),
  });
}

/** Deletes the file's bytes if the server's copy of the report names their hash, and resolves to whether it does. */
async function settle(file: Attachment, report: LocalReport, { token }: Account): Promise<boolean> {
  const receipt = await call<Receipt>(token, "GET", pathOf(report));
  const video = report.photos.find(({ id }) => id === file.id);
  const hasArrived = video
    ? entryOf(video, report, receipt)
    : receipt.properties?.documents?.some(({ sha256 }) => sha256 === file.sha256);
  if (receipt.id !== report.id || !hasArrived) return false;
  await changeReport(report.id, (now, stores) => {
    applyReceipt(receipt, now);
    now.documents = now.documents?.filter(({ id }) => id !== file.id);
    Object.assign(now.photos.find(({ id }) => id === file.id)?.video ?? {}, { isOnPhone: false });
    dropFileParts(file.id, stores);
  });
  return true;
}

/** Queues a video as a report of its own, with the values of the one that can no longer take it. */
function splitOff(videoID: string, reportID: string): Promise<unknown> {
  return changeReport(reportID, (report, { reports }) => {
    if (!unsentAttachments(report).some(({ id }) => id === videoID)) return;
    const { userID, project, text, position, omitsPosition, job, place, licence, terms } = report;
    const photos = report.photos.filter(({ id }) => id === videoID);
    const values = { userID, project, text, position, omitsPosition, job, place, licence, terms };
    reports.put({ ...values, id: randomUUID(), createdAt: Date.now(), state: "waiting", photos });
    report.photos = report.photos.filter(({ id }) => id !== videoID);
  });
}
