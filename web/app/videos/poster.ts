import { encode, thumbnailSide } from "../capture/scaling";

/** A thumbnail of the frame that a video element shows, if it shows one. */
export async function posterOf(video: HTMLVideoElement): Promise<ArrayBuffer | undefined> {
  const { videoWidth: width, videoHeight: height } = video;
  if (width === 0) return undefined;
  const factor = Math.min(1, thumbnailSide / Math.max(width, height));
  return encode(video, Math.round(width * factor), Math.round(height * factor), 0.8).then(
    (picture) => picture.arrayBuffer(),
    () => undefined,
  );
}
