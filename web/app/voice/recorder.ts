import { randomUUID } from "../../shared/uuid";
import { limit } from "../limits";
import { Observable } from "../observable";
import { mediaErrorKind } from "../sensors/camera";
import { addPart } from "../storage/voice-notes";

/** The longest recording. It is a little below the server's limit, because timers can fire late. */
const maxSeconds = limit("maxVoiceSeconds") - 5;
/** The length of each stored part, and so the most that a killed tab can lose. */
const partMilliseconds = 1000;
const formats = [
  { mimeType: "audio/webm;codecs=opus", audioBitsPerSecond: 32_000 },
  { mimeType: "audio/mp4", audioBitsPerSecond: 64_000 },
];

type RecorderState =
  | { kind: "idle" | "starting" }
  | { kind: "recording"; startedAt: number }
  | { kind: "failed"; trouble: "denied" | "missing" | "busy" | "full" };

/** Records a report's voice note, storing it as it goes. */
export class Recorder {
  readonly state = new Observable<RecorderState>({ kind: "idle" });
  private media?: MediaRecorder;
  private finished: Promise<void> = Promise.resolve();

  async start(reportID: string): Promise<void> {
    if (["starting", "recording"].includes(this.state.get().kind)) return;
    const format =
      typeof MediaRecorder !== "undefined" && formats.find(({ mimeType }) => MediaRecorder.isTypeSupported(mimeType));
    if (!format) return this.state.set({ kind: "failed", trouble: "missing" });

    const starting: RecorderState = { kind: "starting" };
    this.state.set(starting);
    let stream: MediaStream | undefined;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      // It may have been stopped while the browser was asking for permission.
      if (this.state.get() !== starting) return;
      this.media = new MediaRecorder(stream, format);
      this.finished = this.record(this.media, reportID, format.mimeType.replace(/;.*/, ""));
      await this.finished;
    } catch (error) {
      this.finished = Promise.resolve();
      this.state.set({ kind: "failed", trouble: mediaErrorKind(error) });
    } finally {
      for (const track of stream?.getTracks() ?? []) track.stop();
    }
  }

  /** Stops recording. Resolves when the whole recording is on disk. */
  readonly stop = (): Promise<void> => {
    if (this.state.get().kind === "starting") this.state.set({ kind: "idle" });
    if (this.media && this.media.state !== "inactive") this.media.stop();
    return this.finished;
  };

  private async record(media: MediaRecorder, reportID: string, mediaType: string): Promise<void> {
    const [id, startedAt] = [randomUUID(), performance.now()];
    let [partCount, stored] = [0, Promise.resolve(true)];
    let ending: RecorderState = { kind: "idle" };

    media.ondataavailable = ({ data }) => {
      const seconds = (performance.now() - startedAt) / 1000;
      if (seconds >= maxSeconds) void this.stop();
      if (data.size === 0) return;
      partCount += 1;
      const note = { id, mediaType, seconds, partCount };
      // Store the parts in order, and stop at the first failure: a gap would corrupt the recording.
      stored = stored
        .then(async (isWhole) => isWhole && addPart(reportID, note, await data.arrayBuffer()))
        .catch(() => {
          ending = { kind: "failed", trouble: "full" };
          return false;
        });
      void stored.then((isWhole) => (isWhole ? undefined : this.stop()));
    };
    const stopped = new Promise((resolve) => media.addEventListener("stop", resolve));
    media.start(partMilliseconds);
    this.state.set({ kind: "recording", startedAt });
    const timer = setTimeout(this.stop, maxSeconds * 1000);
    // Stop when the app is hidden: a locked phone may freeze the page, and must not keep recording.
    document.addEventListener("visibilitychange", this.stop);

    await stopped;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", this.stop);
    await stored;
    this.state.set(ending);
  }
}
