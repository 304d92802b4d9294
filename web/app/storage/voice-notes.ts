// Recordings lie among the photos' bytes, because a new store would lock an older release in another tab out.
import { keysFrom, read, type Stores, settled, write } from "./database";
import type { LocalReport, LocalVoiceNote } from "./records";
import { changeReport } from "./reports";

const prefix = "voice:";
const partsOf = (reportID: string): string => `${prefix}${reportID}:`;

/** Starts the report's recording with its first part, or lengthens it. Resolves to whether the part was wanted. */
export async function addPart(
  reportID: string,
  note: Pick<LocalVoiceNote, "id" | "mediaType" | "seconds" | "partCount">,
  bytes: ArrayBuffer,
): Promise<boolean> {
  const changed = await changeReport(reportID, (report, { photos }) => {
    // Another tab may have deleted it, or recorded one of its own.
    if (report.voiceNote?.id !== (note.partCount === 1 ? undefined : note.id)) return;
    photos.put(bytes, partsOf(reportID) + String(note.partCount).padStart(6, "0"));
    report.voiceNote = { ...note, state: "held" };
  });
  return changed?.voiceNote?.id === note.id;
}

export async function readRecording({ id, voiceNote }: LocalReport): Promise<File | undefined> {
  if (!voiceNote) return undefined;
  const parts: ArrayBuffer[] = await read(({ photos }) => settled(photos.getAll(keysFrom(partsOf(id)))));
  const name = `voice-note.${voiceNote.mediaType === "audio/mp4" ? "m4a" : "webm"}`;
  return parts.length > 0 ? new File(parts, name, { type: voiceNote.mediaType }) : undefined;
}

export function dropRecording(report: LocalReport, { photos }: Stores): void {
  photos.delete(keysFrom(partsOf(report.id)));
  report.voiceNote = undefined;
}

/** Deletes the recordings of reports that have been deleted, whichever release did that. */
export async function sweepRecordings(): Promise<void> {
  const strays = await read(async ({ photos, reports }) => {
    const keys = await settled(photos.getAllKeys(keysFrom(prefix)));
    const owners = [...new Set(keys.map((key) => String(key).split(":")[1] ?? ""))];
    const found = await Promise.all(owners.map((id) => settled(reports.getKey(id))));
    return owners.filter((id) => !found.includes(id));
  });
  for (const id of strays) await write(({ photos }) => settled(photos.delete(keysFrom(partsOf(id)))));
}
