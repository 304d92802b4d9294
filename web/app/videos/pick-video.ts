// Checks a picked video, and copies it into a draft.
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
  const { seconds, poster } = await inspect(file);
  if (seconds !== undefined && Math.floor(seconds) > maxSeconds)
    return text.video.tooLong({ length: format.duration(seconds), most: format.duration(maxSeconds) });

  await copyIn(file, target.account.user.id, (copy) => {
    const observation = observe({ ...target, name: type.name, time: new Date() });
    const destination = destinationOf(target);
    return addVideoToDraft({ ...copy, seconds }, { observation, destination, mediaType: type.mediaType, poster });
  });
  return undefined;
}

/** A video's length and first frame. One that this browser cannot read is left for the server to judge. */
async function inspect(file: File): Promise<{ seconds?: number; poster?: ArrayBuffer }> {
  const found = await readVideo(file, async (video, seconds) => {
    await setAndWait(video, { currentTime: 0.1 }, "seeked");
    return { seconds, poster: await posterOf(video) };
  });
  return found ?? {};
}
