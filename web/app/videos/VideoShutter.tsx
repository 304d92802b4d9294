import { type RefObject, useEffect } from "react";
import { shutter } from "../capture/shutter";
import type { ShotTarget } from "../capture/store-shot";
import { camera, cameraSettings } from "../sensors/camera";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { record, recordingNote, stopRecording } from "./recorder";

/** Phones cannot encode the size that the live view has for photos. */
const videoSettings = { ...cameraSettings, width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } };

interface Props {
  view: RefObject<HTMLVideoElement>;
  target: ShotTarget;
  isLocked: boolean;
}

/** Starts and stops a recording. The camera is set up for video while this is shown, and leaving it stops. */
export function VideoShutter({ view, target, isLocked }: Props): JSX.Element {
  const [source, { kind }] = [useObserved(camera), useObserved(shutter)];
  useEffect(() => {
    if (source.kind !== "live") return;
    const apply = (settings: MediaTrackConstraints): void =>
      void source.track.applyConstraints(settings).catch(() => undefined);
    apply(videoSettings);
    return () => apply(cameraSettings);
  }, [source]);
  useEffect(() => {
    recordingNote.set(undefined);
    return stopRecording;
  }, []);
  const isRecording = kind === "recording";
  return (
    <button
      type="button"
      className={`shutter video-shutter${isRecording ? " running" : ""}`}
      aria-label={isRecording ? text.video.stop : text.video.record}
      // The capture rules apply to the start only: whoever records may walk about.
      disabled={!isRecording && (isLocked || kind === "counting" || kind === "saving")}
      onClick={() => (isRecording ? stopRecording() : view.current && record(view.current, target))}
    />
  );
}
