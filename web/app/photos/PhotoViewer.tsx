import type { ReactNode } from "react";
import { UnsentFile } from "../attachments/UnsentFile";
import { text } from "../text";
import { Sheet } from "../ui/Sheet";
import { FullPhoto } from "./FullPhoto";
import { PhotoFacts, type ReportPhoto } from "./PhotoFacts";
import { PrintButtons } from "./PrintButtons";

interface Props {
  photos: ReportPhoto[];
  index: number;
  /** Shows the photo at an index. Undefined closes the viewer. */
  onShow(index?: number): void;
  /** More buttons for the photo that is shown. */
  children?: ReactNode;
}

/** Photos enlarged one at a time, each with its facts. */
export function PhotoViewer({ photos, index, onShow, children }: Props): JSX.Element | null {
  const shown = photos[index];
  if (!shown) return null;
  const { video, failure } = shown.photo;
  const unsent = video?.isOnPhone && (
    <UnsentFile report={shown.report} file={shown.photo} mediaType={video.mediaType} />
  );
  // It goes round, so that the button with the focus is never disabled.
  const step = (by: number): void => onShow((index + by + photos.length) % photos.length);
  return (
    <Sheet
      title={(video ? text.video.numbered : text.tasks.photoOf)({ number: index + 1, photos: photos.length })}
      onClose={() => onShow()}
    >
      {failure && unsent}
      <FullPhoto key={shown.photo.id} {...shown} />
      {!failure && unsent}
      <PhotoFacts {...shown} />
      {!video && <PrintButtons key={`print ${shown.photo.id}`} {...shown} />}
      {children}
      {photos.length > 1 && (
        <footer className="sheet-actions steps-through">
          <button type="button" className="button" onClick={() => step(-1)}>
            {text.tasks.previous}
          </button>
          <button type="button" className="button" onClick={() => step(1)}>
            {text.tasks.next}
          </button>
        </footer>
      )}
    </Sheet>
  );
}
