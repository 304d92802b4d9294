import { useState } from "react";
import { deletePhotos, isEditableInPlace } from "../storage/reports";
import { text } from "../text";
import { Icon } from "../ui/Icon";
import type { ReportPhoto } from "./PhotoFacts";
import { PhotoViewer } from "./PhotoViewer";
import { Thumbnail } from "./Thumbnail";

interface Marking {
  /** Opens the editor of marks for the photo with this id. */
  onMark?(id: string): void;
}

/** A row of small photos, each of which can be enlarged. */
export function PhotoStrip({ photos, onMark }: Marking & { photos: ReportPhoto[] }): JSX.Element {
  const [enlarged, enlarge] = useState<number>();
  return (
    <>
      <ul className="strip">
        {photos.map((tile, index) => (
          <PhotoTile key={tile.photo.id} {...tile} onMark={onMark} onEnlarge={() => enlarge(index)} />
        ))}
      </ul>
      {enlarged !== undefined && <PhotoViewer photos={photos} index={enlarged} onShow={enlarge} />}
    </>
  );
}

function PhotoTile({ photo, report, onMark, onEnlarge }: ReportPhoto & Marking & { onEnlarge(): void }): JSX.Element {
  const labels = [
    text.report.method[photo.method],
    !photo.capture.signature && text.report.unsigned,
    report.state === "waiting" && photo.isUploaded && text.report.uploaded,
    report.state === "sent" && photo.video?.isOnPhone && text.photos.state[photo.failure ? "refused" : "waiting"],
    Boolean(photo.marks?.length) && text.report.marked,
  ];
  const isChangeable = isEditableInPlace(report) && report.state !== "waiting";
  const remove = (): unknown =>
    confirm(photo.video ? text.attachments.confirmDelete(photo) : text.report.confirmRemovePhoto) &&
    deletePhotos(report.id, photo);
  return (
    <li>
      <button
        type="button"
        aria-label={(photo.video ? text.video.play : text.report.enlarge)({ name: photo.name })}
        onClick={onEnlarge}
      >
        <Thumbnail photo={photo} />
      </button>
      <small>{labels.filter(Boolean).join(" · ")}</small>
      {photo.method === "picked" && <small>{photo.name}</small>}
      {isChangeable && onMark && !photo.video && (
        <button type="button" className="button draw" onClick={() => onMark(photo.id)}>
          <Icon name="draw" />
          {text.marks.open}
        </button>
      )}
      {isChangeable && (
        <button
          type="button"
          className="icon-button"
          aria-label={text.report.removePhoto({ name: photo.name })}
          onClick={remove}
        >
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}
