import { useState } from "react";
import type { LocalPhoto, LocalReport } from "../storage/records";
import { deletePhotos, isEditableInPlace } from "../storage/reports";
import { text } from "../text";
import { Icon } from "../ui/Icon";
import { Sheet } from "../ui/Sheet";
import { FullPhoto } from "./FullPhoto";
import { PrintButtons } from "./PrintButtons";
import { Thumbnail } from "./Thumbnail";

export function PhotoTile({ photo, report }: { photo: LocalPhoto; report: LocalReport }): JSX.Element {
  const [isEnlarged, setEnlarged] = useState(false);
  const labels = [
    text.report.method[photo.method],
    !photo.capture.signature && text.report.unsigned,
    report.state === "waiting" && photo.isUploaded && text.report.uploaded,
    Boolean(photo.marks?.length) && text.report.marked,
  ];
  const remove = (): unknown => confirm(text.report.confirmRemovePhoto) && deletePhotos(report.id, photo);
  return (
    <li>
      <button type="button" aria-label={text.report.enlarge({ name: photo.name })} onClick={() => setEnlarged(true)}>
        <Thumbnail photo={photo} />
      </button>
      <small>{labels.filter(Boolean).join(" · ")}</small>
      {photo.method === "picked" && <small>{photo.name}</small>}
      {isEditableInPlace(report) && report.state !== "waiting" && (
        <button
          type="button"
          className="icon-button"
          aria-label={text.report.removePhoto({ name: photo.name })}
          onClick={remove}
        >
          <Icon name="close" />
        </button>
      )}
      {isEnlarged && (
        <Sheet title={text.report.method[photo.method]} onClose={() => setEnlarged(false)}>
          <FullPhoto photo={photo} />
          <PrintButtons {...{ photo, report }} />
        </Sheet>
      )}
    </li>
  );
}
