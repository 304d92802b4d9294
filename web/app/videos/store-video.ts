// Signs a stored video, and adds it to a draft.
import { type Measured, measure, withIncomingFiles } from "../attachments/incoming";
import { fitsInto, signObservation } from "../capture/store-shot";
import { measureSpace } from "../sensors/storage-space";
import { readAll, type Stores } from "../storage/database";
import { addToDraft } from "../storage/drafts";
import { dropIncomingFile } from "../storage/file-parts";
import type { ChainState, RecordingStart } from "../storage/records/attachments";

export async function addVideoToDraft(
  { id, sha256, byteCount, seconds }: Measured,
  { observation, destination, chain, mediaType, poster }: Omit<RecordingStart, "chain"> & { chain?: ChainState },
): Promise<void> {
  const signed = await signObservation(observation, sha256, destination.userID, chain);
  const photo = { ...signed, id, byteCount, video: { mediaType, seconds, isOnPhone: true } };
  const adopt = ({ incomingFiles, thumbnails }: Stores): void => {
    incomingFiles.delete(id);
    if (poster) thumbnails.put(poster, id);
  };
  await addToDraft(photo, destination, fitsInto(photo, destination), adopt);
}

/** Chromium may hand over the file's header before the first frame. The server would refuse it, and its report. */
const maxHeaderBytes = 2000;

/** If this fails, as on a full phone, the recording stays as it is, to be finished later. */
export async function finishRecording(id: string, recording: RecordingStart): Promise<void> {
  const measured = await measure(id);
  if (measured.byteCount > maxHeaderBytes) await addVideoToDraft(measured, recording);
  await dropIncomingFile(id);
  void measureSpace();
}

/** Finishes the user's recordings that a killed app has left, and deletes half-made copies of picked files. */
export function recoverIncomingFiles(userID: string): Promise<void> {
  return withIncomingFiles(async () => {
    for (const { id, recording } of (await readAll("incomingFiles")).filter((file) => file.userID === userID))
      await (recording ? finishRecording(id, recording) : dropIncomingFile(id));
  });
}
