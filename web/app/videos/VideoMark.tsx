import * as format from "../format";
import { Icon } from "../ui/Icon";

/** Marks a thumbnail as a video's, with its length. */
export function VideoMark({ video }: { video?: { seconds?: number } }): JSX.Element | null {
  if (!video) return null;
  return (
    <span className="video-mark">
      <Icon name="play" />
      {video.seconds !== undefined && format.duration(Math.round(video.seconds))}
    </span>
  );
}
