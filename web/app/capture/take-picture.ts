import { type Pose, uprightTurns } from "../core";
import { camera, type LiveCamera } from "../sensors/camera";
import { attitude } from "../sensors/compass";
import { turnedJPEG } from "./jpeg-metadata";
import { encode, withImage } from "./scaling";
import { sketch, sketchOfStill } from "./sketch";

export interface Picture {
  file: Blob;
  /** When the camera delivered it, by `performance.now`. */
  deliveredAt: number;
  /** True for a full-size still, and false for a frame of the live view. */
  isStill: boolean;
  pose: Pose;
  /** The quarter turns clockwise that were added to make it upright. */
  turns: number;
}

/** Takes an upright picture: a full-size still if the browser supports that, or else a frame of the live view. */
export async function takePicture(video: HTMLVideoElement): Promise<Picture> {
  const source = camera.get();
  if (source.kind !== "live" || !isMoving(video, source)) throw new Error("The live view is frozen");
  const pose = poseOf(source);
  const frame = source.stills && sketch(video, video.videoWidth, video.videoHeight);
  const still = await source.stills
    ?.takePhoto({ imageWidth: source.width, imageHeight: source.height })
    .catch(() => undefined);
  const deliveredAt = performance.now();
  if (still?.size) {
    const turns = uprightTurns(pose, await sketchOfStill(still, source).catch(() => undefined), frame);
    return { file: await turned(still, turns), deliveredAt, isStill: true, pose, turns };
  }

  if (!isMoving(video, source)) throw new Error("The live view is frozen");
  const turns = uprightTurns(pose);
  const file = await encode(video, video.videoWidth, video.videoHeight, 0.92);
  return { file: await turned(file, turns), deliveredAt, isStill: false, pose, turns };
}

const isMoving = (video: HTMLVideoElement, { track }: LiveCamera): boolean =>
  track.readyState === "live" && !track.muted && !video.paused && video.videoWidth > 0;

function poseOf({ track }: LiveCamera): Pose {
  // `window.orientation` counts from portrait, as the motion sensors do. An iPad's `screen.orientation` does not.
  const degrees = window.orientation ?? screen.orientation?.angle ?? 0;
  return { screen: degrees / 90, hold: attitude.get().hold, facesUser: track.getSettings().facingMode === "user" };
}

/** Turns a picture by its EXIF orientation, which keeps its pixels. Where that cannot be set, it is encoded again. */
async function turned(picture: Blob, turns: number): Promise<Blob> {
  if (turns === 0) return picture;
  const turn = async (jpeg: Blob): Promise<Blob> => turnedJPEG(new Uint8Array(await jpeg.arrayBuffer()), turns);
  const afresh = (image: HTMLImageElement): Promise<Blob> =>
    encode(image, image.naturalWidth, image.naturalHeight, 0.95);
  // A sideways photo is better than none.
  return turn(picture)
    .catch(() => withImage(picture, afresh).then(turn))
    .catch(() => picture);
}
