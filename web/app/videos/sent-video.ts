import type { Photo } from "../../shared/api-types";
import type { SentVideo } from "../storage/records/reports";

/** What the phone keeps of a video that the server has. Undefined for a photo. */
export const sentVideoOf = ({ video }: Photo): SentVideo | undefined =>
  video && {
    mediaType: video.media_type,
    seconds: video.duration_s,
    // The copy plays everywhere, but fails until it has been made.
    sources: video.copy_url ? [video.copy_url, video.url] : [video.url],
  };
