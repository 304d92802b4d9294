import { useRef, useState } from "react";
import { LiveView } from "../capture/LiveView";
import { withImage } from "../capture/scaling";
import { takePicture } from "../capture/take-picture";
import { useCamera } from "../sensors/camera";
import { text } from "../text";
import { useObjectURL } from "../ui/hooks";
import type { StepProps } from "./progress";
import { Question, Step } from "./Step";

/** Takes a picture as the camera screen does, and asks whether it is upright. The picture is not stored. */
export function CameraStep({ way, onDone }: StepProps & { way: "portrait" | "landscape" }): JSX.Element {
  const video = useRef<HTMLVideoElement>(null);
  const { kind } = useCamera();
  const [taken, setTaken] = useState<{ file: Blob; detail: string }>();
  const [isMoving, setMoving] = useState(false);
  const url = useObjectURL(taken?.file);

  const take = async (view: HTMLVideoElement): Promise<void> => {
    const start = performance.now();
    const { file, deliveredAt, isStill, pose, turns } = await takePicture(view);
    const size = await withImage(file, async (image) => `${image.naturalWidth} × ${image.naturalHeight}`);
    const detail = [
      `${size} ${isStill ? "still" : "frame"} in ${Math.round(deliveredAt - start)} ms`,
      `screen at ${pose.screen * 90}°`,
      pose.hold === undefined ? "no gravity" : `held at ${pose.hold * 90}°`,
      `turned by ${turns * 90}°`,
    ];
    setTaken({ file, detail: detail.join(", ") });
  };
  const run = (): unknown =>
    video.current &&
    take(video.current).catch((error: unknown) => onDone({ verdict: "failed", detail: String(error) }));

  if (taken)
    return (
      <Question question={text.check.isUpright} detail={taken.detail} onDone={onDone}>
        <img className="check-view" src={url} alt={text.check.names[way]} />
      </Question>
    );
  const isBroken = !["live", "starting", "paused"].includes(kind);
  return (
    <Step
      instruction={text.check[way]}
      action={kind === "live" && isMoving ? { label: text.camera.shutter, run } : undefined}
      onSkip={() => onDone(isBroken ? { verdict: "failed", detail: `camera ${kind}` } : { verdict: "skipped" })}
    >
      <div className="viewfinder check-view">
        <LiveView video={video} onMoving={setMoving} />
      </div>
    </Step>
  );
}
