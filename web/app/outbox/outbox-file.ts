import { sha256Of } from "../digest";
import { FormModel } from "../forms/form-model";
import { download } from "../platform";
import type { Account, LocalReport, ReportText } from "../storage/records";
import { readBytes } from "../storage/reports";
import { readRecording } from "../storage/voice-notes";
import { draftOf } from "./delivery";

export const isNotOnServer = (report: LocalReport): boolean => report.state !== "sent";

/** Saves the unsent reports as one file for `trigpoint import`. docs/signatures.md describes its format. */
export async function saveOutbox(account: Account, all: LocalReport[]): Promise<void> {
  const line = (value: object): string => `${JSON.stringify(value)}\n`;
  const entries: Blob[] = [];
  for (const report of all.filter(isNotOnServer).reverse()) {
    const files = await Promise.all(report.photos.map(({ id }) => readBytes("photos", id)));
    // Its photos are gone only if it has been sent or deleted in the meantime.
    if (!files.every((bytes): bytes is ArrayBuffer => bytes !== undefined)) continue;
    const photos = report.photos.map(({ name, sha256, byteCount }) => ({ name, sha256, byte_count: byteCount }));
    const draft = draftOf({ ...report, text: await textToSave(report, account) });
    const recording = await readRecording(report);
    const voice_note = recording && {
      name: recording.name,
      sha256: await sha256Of(await recording.arrayBuffer()),
      byte_count: recording.size,
    };
    // A Blob for each report, because the browser can move those out of memory.
    const contents = recording ? [...files, recording] : files;
    entries.push(new Blob([line({ project: report.project, draft, photos, voice_note }), ...contents]));
  }
  const { user } = account;
  const savedAt = new Date().toISOString();
  const header = { format: "trigpoint-outbox", version: 1, user: { id: user.id, name: user.name } };
  const parts = [line({ ...header, saved_at: savedAt, reports: entries.length }), ...entries];
  download(new Blob(parts, { type: "application/octet-stream" }), `outbox-${savedAt.slice(0, 10)}.trigpoint`);
}

/** The text to save for a report. A draft's values are normalised, or saved as typed if the rules cannot be loaded. */
async function textToSave(report: LocalReport, account: Account): Promise<ReportText> {
  if (report.state !== "draft") return report.correction ?? report.text;
  const formModel = await FormModel.of(report, account).catch(() => undefined);
  return formModel?.check(report.text).text ?? report.text;
}
