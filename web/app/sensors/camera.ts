import { useEffect } from "react";
import { Observable } from "../observable";
import { isIOS } from "../platform";
import { useIsVisible, useObserved } from "../ui/hooks";

export interface LiveCamera {
  kind: "live";
  stream: MediaStream;
  track: MediaStreamTrack;
  width: number;
  height: number;
  stills?: ImageCapture;
}

/** A `paused` camera waits for a tap. An `interrupted` one has been taken over, as by a call, and may come back. */
type CameraState = { kind: "starting" | "paused" | "interrupted" | "denied" | "missing" | "busy" } | LiveCamera;

export const camera = new Observable<CameraState>({ kind: "starting" });

/** Whether the camera has under two megapixels, which loses details that matter as evidence. */
export const isLowResolution = (state: CameraState): boolean =>
  state.kind === "live" && state.width * state.height < 2_000_000;

/** iOS asks for permission again after a minute without the camera, unless the request comes from a tap. */
const grantMilliseconds = 50_000;

/** Counts starts and stops, so that the result of an earlier start can be discarded. */
let generation = 0;
let opened: LiveCamera | undefined;
let stoppedAt: number | undefined;
let users = 0;

/** Runs the camera while the component is shown and the app is visible. */
export function useCamera(): CameraState {
  const isVisible = useIsVisible();
  useEffect(() => (isVisible ? holdCamera() : undefined), [isVisible]);
  return useObserved(camera);
}

/** Keeps the camera running until the returned function is called. */
export function holdCamera(): () => void {
  users += 1;
  if (users === 1) {
    // By the wall clock, because the page's own clock stands still while the phone sleeps.
    const wouldAsk = isIOS && stoppedAt !== undefined && Date.now() - stoppedAt > grantMilliseconds;
    if (wouldAsk && window.event?.type !== "click") camera.set({ kind: "paused" });
    else void startCamera();
  }
  return () => {
    users -= 1;
    if (users === 0) stopCamera();
  };
}

/** Opens one stream for all shots, so that the browser asks for permission only once. */
export async function startCamera(): Promise<void> {
  stopCamera();
  const own = generation;
  const state = await open().catch((error: unknown) => ({ kind: mediaErrorKind(error) }));
  if (own !== generation) return state.kind === "live" ? state.track.stop() : undefined;
  if (state.kind !== "live") return camera.set(state);

  opened = state;
  // WebKit mutes a track that it interrupts, and the live view then shows the last frame.
  const follow = (): void => {
    const { readyState, muted } = state.track;
    if (own === generation)
      camera.set(readyState === "ended" ? { kind: "busy" } : muted ? { kind: "interrupted" } : state);
  };
  for (const type of ["ended", "mute", "unmute"]) state.track.addEventListener(type, follow);
  follow();
}

function stopCamera(): void {
  generation += 1;
  if (opened) stoppedAt = Date.now();
  opened?.track.stop();
  opened = undefined;
  camera.set({ kind: "starting" });
}

/** Browsers default to 640 × 480. This size is the most that iOS can draw on a canvas. */
export const cameraSettings = { facingMode: "environment", width: { ideal: 4608 }, height: { ideal: 3456 } };

async function open(): Promise<CameraState> {
  const stream = await navigator.mediaDevices.getUserMedia({ video: cameraSettings });
  const [track] = stream.getVideoTracks();
  if (!track) return { kind: "missing" };

  const { width = 0, height = 0 } = track.getSettings();
  const stills = typeof ImageCapture === "undefined" ? undefined : new ImageCapture(track);
  const sensor = await stills?.getPhotoCapabilities().catch(() => undefined);
  const [stillWidth, stillHeight] = [sensor?.imageWidth?.max ?? 0, sensor?.imageHeight?.max ?? 0];
  return stillWidth * stillHeight >= width * height
    ? { kind: "live", stream, track, width: stillWidth, height: stillHeight, stills }
    : { kind: "live", stream, track, width, height };
}

/** Classifies an error from opening the camera or the microphone. */
export function mediaErrorKind(error: unknown): "denied" | "missing" | "busy" {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "NotAllowedError" || name === "SecurityError") return "denied";
  return name === "NotReadableError" || name === "AbortError" ? "busy" : "missing";
}
