import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Zoom } from "../ui/Zoom";
import { loadPicture } from "./feed-cache";
import { readerToken } from "./posts";

interface Props {
  title: string;
  url: string;
  /** A smaller picture, which the phone may have with no network. */
  fallback: string;
  onClose(): void;
}

/** An enlarged photo. */
export function PhotoZoom({ title, url, fallback, onClose }: Props): JSX.Element {
  const { value, error } = useLoaded(
    () => loadPicture(url, readerToken()).catch(() => loadPicture(fallback, readerToken())),
    url,
  );
  return (
    <Sheet title={title} className="photo-zoom" onClose={onClose}>
      <Alert message={error} />
      <Zoom picture={value} alt={title} label={text.zoom.photo} firstScale={2} />
    </Sheet>
  );
}
