// Checks a picked video, and copies it into a draft.
import { copyIn } from "../attachments/incoming";
import { destinationOf, observe, type ShotTarget } from "../capture/store-shot";
import * as format from "../format";
import { limit } from "../limits";
import { text } from "../text";
import { posterOf } from "./poster";
import { addVideoToDraft } from "./store-video";
import { videoTypeOf } from "./video-types";

/** How long a browser gets for each step of reading a video that it may not understand. */
const patienceMilliseconds = 5000;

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
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, preload: "metadata" });
  const url = URL.createObjectURL(file);
  const after = (event: string, values: Partial<HTMLVideoElement>): Promise<unknown> =>
    new Promise((resolve) => {
      for (const type of [event, "error"]) video.addEventListener(type, resolve, { once: true });
      setTimeout(resolve, patienceMilliseconds);
      Object.assign(video, values);
    });
  try {
    await after("loadedmetadata", { src: url });
    if (video.readyState === video.HAVE_NOTHING) return {};
    // A recorder's WebM does not state its length, which the browser finds by seeking past the end.
    if (!Number.isFinite(video.duration)) await after("seeked", { currentTime: 1e9 });
    const seconds = Number.isFinite(video.duration) ? video.duration : undefined;
    await after("seeked", { currentTime: 0.1 });
    return { seconds, poster: await posterOf(video) };
  } finally {
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(url);
  }
}
