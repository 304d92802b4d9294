import { readFile } from "../storage/file-parts";
import type { LocalPhoto } from "../storage/records/reports";
import { useLoaded, useObjectURL } from "../ui/hooks";
import { unsentVideoPath } from "../worker/unsent-videos";
import { VideoPlayer } from "./VideoPlayer";

/** Plays one of the user's videos: from the phone until it is sent, and then from the server. */
export function OwnVideo({ photo, poster }: { photo: LocalPhoto; poster?: string }): JSX.Element {
  const { isOnPhone, mediaType = "", sources = [] } = photo.video ?? {};
  // The service worker reads only the parts that are played. Without one, the browser needs the whole file.
  const needsFile = isOnPhone && !navigator.serviceWorker?.controller;
  const file = useLoaded(async () => (needsFile ? readFile(photo, mediaType) : undefined), needsFile);
  const fileURL = useObjectURL(file.value);
  const local = needsFile ? (fileURL ? [fileURL] : []) : [unsentVideoPath + photo.id];
  return <VideoPlayer sources={isOnPhone ? local : sources} label={photo.name} {...{ poster, isOnPhone }} />;
}
