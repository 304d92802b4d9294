import { MarkedPicture } from "../marks/MarkedPicture";
import { text } from "../text";
import { OwnVideo } from "../videos/OwnVideo";
import { VideoPlayer } from "../videos/VideoPlayer";
import type { EarlierPhoto } from "./earlier-photo";
import { useEarlierPicture } from "./useEarlierPicture";

/** A job's photo, enlarged and with its marks, or its video. */
export function EarlierPicture({ earlier, alt }: { earlier: EarlierPhoto; alt: string }): JSX.Element {
  const url = useEarlierPicture(earlier);
  if (earlier.own?.video) return <OwnVideo photo={earlier.own} poster={url} />;
  if (earlier.photo?.video) return <VideoPlayer sources={earlier.photo.video.sources} poster={url} label={alt} />;
  if (!url) return <p className="missing-picture">{text.jobs.pictureNotHere}</p>;
  return <MarkedPicture {...{ url, alt }} marks={(earlier.photo ?? earlier.own).marks} />;
}
