import { Observable } from "../observable";

type CameraState =
  | { kind: "starting" | "denied" | "missing" | "busy" }
  | { kind: "live"; stream: MediaStream; width: number; height: number; stills?: ImageCapture };

export const camera = new Observable<CameraState>({ kind: "starting" });

/** Whether the camera has under two megapixels, which loses details that matter as evidence. */
export const isLowResolution = (state: CameraState): boolean =>
  state.kind === "live" && state.width * state.height < 2_000_000;

/** Counts starts and stops, so that the result of an earlier start can be discarded. */
let generation = 0;

/** Opens one stream for all shots, so that the browser asks for permission only once. */
export async function startCamera(): Promise<void> {
  stopCamera();
  const own = generation;
  const state = await open().catch((error: unknown) => ({ kind: mediaErrorKind(error) }));
  if (own === generation) camera.set(state);
  else release(state);
}

export function stopCamera(): void {
  generation += 1;
  release(camera.get());
  camera.set({ kind: "starting" });
}

/** Takes a full-size still if the browser supports that, or else a frame of the live view. */
export async function takePicture(video: HTMLVideoElement): Promise<Blob> {
  const state = camera.get();
  if (state.kind === "live" && state.stills) {
    const size = { imageWidth: state.width, imageHeight: state.height };
    const still = await state.stills.takePhoto(size).catch(() => undefined);
    if (still?.size) return still;
  }
  const canvas = Object.assign(document.createElement("canvas"), {
    width: video.videoWidth,
    height: video.videoHeight,
  });
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  const frame = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
  if (!frame) throw new Error("The camera gave no picture");
  return frame;
}

async function open(): Promise<CameraState> {
  // Browsers default to 640 × 480. This size is the most that iOS can draw on a canvas.
  const video = { facingMode: "environment", width: { ideal: 4608 }, height: { ideal: 3456 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video });
  const [track] = stream.getVideoTracks();
  if (!track) return { kind: "missing" };
  track.onended = () => camera.set({ kind: "busy" });

  const { width = 0, height = 0 } = track.getSettings();
  const stills = typeof ImageCapture === "undefined" ? undefined : new ImageCapture(track);
  const sensor = await stills?.getPhotoCapabilities().catch(() => undefined);
  const [stillWidth, stillHeight] = [sensor?.imageWidth?.max ?? 0, sensor?.imageHeight?.max ?? 0];
  return stillWidth * stillHeight >= width * height
    ? { kind: "live", stream, width: stillWidth, height: stillHeight, stills }
    : { kind: "live", stream, width, height };
}

function release(state: CameraState): void {
  if (state.kind === "live") for (const track of state.stream.getTracks()) track.stop();
}

/** Classifies an error from opening the camera or the microphone. */
export function mediaErrorKind(error: unknown): "denied" | "missing" | "busy" {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "NotAllowedError" || name === "SecurityError") return "denied";
  return name === "NotReadableError" || name === "AbortError" ? "busy" : "missing";
}
