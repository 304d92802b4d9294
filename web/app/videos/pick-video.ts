// Checks a picked video, and copies it into a draft.

import { positionInVideo } from "../../shared/exif-position";
import { readVideo, setAndWait } from "../../shared/video-file";
import { copyIn } from "../attachments/incoming";
import { destinationOf, observe, type ShotTarget } from "../capture/store-shot";
import * as format from "../format";
import { limit } from "../limits";
import { text } from "../text";
import { posterOf } from "./poster";
import { addVideoToDraft } from "./store-video";
import { videoTypeOf } from "./video-types";

/** Resolves to why the file cannot be taken, or to nothing once it is in the draft. */
export async function pickVideo(file: File, target: ShotTarget): Promise<string | undefined> {
  const [type, maxBytes, maxSeconds] = [videoTypeOf(file), limit("maxVideoBytes"), limit("maxVideoSeconds")];
  if (!type || file.size === 0) return text.video.wrongType;
  if (file.size > maxBytes) return text.attachments.tooLarge({ size: file.size, most: maxBytes });
  // A video that this browser cannot read is left for the server to judge.
  const { seconds, poster } = (await readVideo(file, lengthAndPoster)) ?? {};
  if (seconds !== undefined && Math.floor(seconds) > maxSeconds)
    return text.video.tooLong({ length: format.duration(seconds), most: format.duration(maxSeconds) });

  const position = await positionInVideo(file);
  await copyIn(file, target.account.user.id, (copy) => {
    const observation = { ...observe({ ...target, name: type.name, time: new Date() }), position };
    const destination = destinationOf(target);
    return addVideoToDraft({ ...copy, seconds }, { observation, destination, mediaType: type.mediaType, poster });
  });
  return undefined;
}

async function lengthAndPoster(
  video: HTMLVideoElement,
  seconds?: number,
): Promise<{ seconds?: number; poster?: ArrayBuffer }> {
  await setAndWait(video, { currentTime: 0.1 }, "seeked");
  return { seconds, poster: await posterOf(video) };
}
