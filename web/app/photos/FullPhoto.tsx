import { MarkedPicture } from "../marks/MarkedPicture";
import { useLoaded, useObjectURL } from "../ui/hooks";
import { OwnVideo } from "../videos/OwnVideo";
import type { ReportPhoto } from "./PhotoFacts";
import { fetchPreview, storedPicture } from "./photo-files";

/** Shows a photo with its marks, or plays a video. A sent one is its thumbnail until the server's preview arrives. */
export function FullPhoto(shown: ReportPhoto): JSX.Element | null {
  const { photo } = shown;
  const [own, preview] = [
    useLoaded(() => storedPicture(shown), photo.id),
    useLoaded(() => fetchPreview(shown), photo.id),
  ];
  const url = useObjectURL(preview.value ?? own.value);
  if (photo.video) return <OwnVideo photo={photo} poster={url} />;
  return url ? <MarkedPicture url={url} alt={photo.name} marks={photo.marks} /> : null;
}
