import { readAll, type Stores } from "./database";
import type { LocalReport, LocalVoiceNote } from "./records/reports";
import { changeReport } from "./reports";
import { startingWith } from "./requests";

/**
 * Stores the first or next part of a report's recording. Resolves to false if the recording has been deleted or
 * replaced.
 */
export async function addPart(
  reportID: string,
  note: Pick<LocalVoiceNote, "id" | "mediaType" | "seconds" | "partCount">,
  bytes: ArrayBuffer,
): Promise<boolean> {
  const changed = await changeReport(reportID, (report, { voiceNoteParts }) => {
    // Another tab may have deleted it, or recorded one of its own.
    if (report.voiceNote?.id !== (note.partCount === 1 ? undefined : note.id)) return;
    voiceNoteParts.put({ reportID, number: note.partCount, bytes });
    report.voiceNote = { ...note, state: "held" };
  });
  return changed?.voiceNote?.id === note.id;
}

export async function readRecording({ id, voiceNote }: LocalReport): Promise<File | undefined> {
  if (!voiceNote) return undefined;
  const parts = (await readAll("voiceNoteParts", startingWith(id))).map(({ bytes }) => bytes);
  const name = `voice-note.${voiceNote.mediaType === "audio/mp4" ? "m4a" : "webm"}`;
  return parts.length > 0 ? new File(parts, name, { type: voiceNote.mediaType }) : undefined;
}

export function dropRecording(report: LocalReport, { voiceNoteParts }: Stores): void {
  voiceNoteParts.delete(startingWith(report.id));
  report.voiceNote = undefined;
}
