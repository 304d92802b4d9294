import { MarkedPicture } from "../marks/MarkedPicture";
import { useLoaded, useObjectURL } from "../ui/hooks";
import type { ReportPhoto } from "./PhotoFacts";
import { fetchPreview, storedPicture } from "./photo-files";

/** Shows a photo with its marks. A sent one is its thumbnail until the server's preview arrives. */
export function FullPhoto(shown: ReportPhoto): JSX.Element | null {
  const { photo } = shown;
  const [own, preview] = [
    useLoaded(() => storedPicture(shown), photo.id),
    useLoaded(() => fetchPreview(shown), photo.id),
  ];
  const url = useObjectURL(preview.value ?? own.value);
  return url ? <MarkedPicture url={url} alt={photo.name} marks={photo.marks} /> : null;
}
