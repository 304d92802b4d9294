// Records the live view, and stores it as it goes.
import { randomUUID } from "../../shared/uuid";
import { withIncomingFiles } from "../attachments/incoming";
import { autoSendDrafts } from "../capture/auto-send";
import { chainState } from "../capture/chain";
import { countDown, fileNameAt, readSensors, shutter } from "../capture/shutter";
import { destinationOf, observe, type ShotTarget } from "../capture/store-shot";
import { limit } from "../limits";
import { Observable } from "../observable";
import { camera } from "../sensors/camera";
import { keepAwake } from "../sensors/wake-lock";
import { putRecord } from "../storage/database";
import { addFilePart } from "../storage/file-parts";
import { posterOf } from "./poster";
import { finishRecording } from "./store-video";

/** How often a part is asked for. A killed app loses only what the recorder has not handed over yet. */
const partMilliseconds = 1000;
const videoBitsPerSecond = 4_000_000;
/** H.264 comes first, because it plays everywhere. */
const formats = {
  withSound: ["video/mp4;codecs=avc1,mp4a.40.2", "video/mp4;codecs=avc1,opus", "video/webm;codecs=vp8,opus"],
  silent: ["video/mp4;codecs=avc1", "video/webm;codecs=vp8"],
};

type Note = "silent" | "cannotRecord" | "timeLimit" | "sizeLimit" | "full" | "interrupted";

/** What the user should know of the current recording, or of the last. */
export const recordingNote = new Observable<Note | undefined>(undefined);

let current: AbortController | undefined;

export const stopRecording = (): void => current?.abort();

/** Records until it is stopped or reaches a limit, and adds the video to the draft. */
export async function record(view: HTMLVideoElement, target: ShotTarget): Promise<void> {
  if (current) return;
  current = new AbortController();
  const { signal } = current;
  recordingNote.set(undefined);
  // Asked for first, because the user may take a while to answer, and the sensors are read at the very start.
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => undefined);
  const sound = microphone?.getAudioTracks() ?? [];
  const letSleep = keepAwake();
  try {
    await withIncomingFiles(async () => {
      if ((await countDown(view)) && !signal.aborted) await recordNow(view, sound, target, signal);
    });
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    recordingNote.set(isFull ? "full" : "cannotRecord");
  } finally {
    for (const track of sound) track.stop();
    letSleep();
    current = undefined;
    if (shutter.get().kind !== "rejected") shutter.set({ kind: "idle" });
  }
  void autoSendDrafts();
}

async function recordNow(
  view: HTMLVideoElement,
  sound: MediaStreamTrack[],
  target: ShotTarget,
  signal: AbortSignal,
): Promise<void> {
  const source = camera.get();
  if (source.kind !== "live" || document.hidden) return;
  const mimeType = formats[sound.length > 0 ? "withSound" : "silent"].find((type) =>
    MediaRecorder.isTypeSupported(type),
  );
  if (!mimeType) return recordingNote.set("cannotRecord");
  // Chromium ends a part of an MP4 only at a key frame.
  const options = { mimeType, videoBitsPerSecond, videoKeyFrameIntervalDuration: partMilliseconds };
  const media = new MediaRecorder(new MediaStream([source.track, ...sound]), options);

  const [id, mediaType] = [randomUUID(), mimeType.replace(/;.*/, "")];
  const [poster, chain] = [await posterOf(view), await chainState(target.account.user.id)];
  const time = new Date();
  const name = fileNameAt(time, mediaType.replace("video/", ""));
  const observation = observe({ ...target, name, time, sensors: readSensors() });
  const recording = { observation, destination: destinationOf(target), chain, mediaType, poster };
  await putRecord("incomingFiles", { id, userID: target.account.user.id, recording });
  if (sound.length === 0) recordingNote.set("silent");
  try {
    if (!signal.aborted) await storeParts(media, id, signal);
    for (const track of sound) track.stop();
  } finally {
    shutter.set({ kind: "saving" });
    await finishRecording(id, recording);
  }
}

/** Runs the recorder. Resolves when it has stopped, and all that can be kept is on disk. */
async function storeParts(media: MediaRecorder, fileID: string, signal: AbortSignal): Promise<void> {
  const [startedAt, maxBytes, maxSeconds] = [performance.now(), limit("maxVideoBytes"), limit("maxVideoSeconds")];
  const stop = (note?: Note): void => {
    if (media.state === "inactive") return;
    media.stop();
    recordingNote.set(note);
  };
  let [byteCount, stored] = [0, Promise.resolve(true)];
  media.ondataavailable = ({ data }) => {
    byteCount += data.size;
    // Leave room for the part that stopping brings.
    if (byteCount + 2 * data.size > maxBytes) stop("sizeLimit");
    if (data.size === 0 || byteCount > maxBytes) return;
    const part = { fileID, end: byteCount, seconds: Math.min((performance.now() - startedAt) / 1000, maxSeconds) };
    // Store the parts in order, and none after a failure: a gap would corrupt the video.
    stored = stored
      .then(async (isWhole) => isWhole && addFilePart({ ...part, bytes: await data.arrayBuffer() }).then(() => true))
      .catch(() => {
        stop();
        recordingNote.set("full");
        return false;
      });
  };
  const stopped = new Promise((resolve) => media.addEventListener("stop", resolve));
  media.start(partMilliseconds);
  shutter.set({ kind: "recording", startedAt });
  signal.addEventListener("abort", () => stop());
  const timer = setTimeout(() => stop("timeLimit"), maxSeconds * 1000);
  // The camera goes off when the app is hidden, and when a call takes it.
  const unsubscribe = camera.subscribe(() => stop("interrupted"));

  await stopped;
  clearTimeout(timer);
  unsubscribe();
  await stored;
}
