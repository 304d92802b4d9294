import { FullPhoto } from "../photos/FullPhoto";
import { PrintButtons } from "../photos/PrintButtons";
import { changeReport, deletePhotos, isEditableInPlace } from "../storage/reports";
import { text } from "../text";
import { Sheet } from "../ui/Sheet";
import type { Assignment } from "./answering";

interface Props {
  assignment: Assignment;
  index: number;
  /** Shows the photo at an index. Undefined closes the gallery. */
  onShow(index?: number): void;
  onOpenReport(id: string): void;
}

/** A task's photos, one at a time. */
export function Gallery({ assignment, index, onShow, onOpenReport }: Props): JSX.Element | null {
  const { photos, isEditable } = assignment;
  const shown = photos[index];
  if (!shown) return null;
  const { photo, report } = shown;
  const canDelete = isEditable && isEditableInPlace(report) && report.state !== "waiting";
  const remove = async (): Promise<void> => {
    if (canDelete && !confirm(text.report.confirmRemovePhoto)) return;
    await (canDelete
      ? deletePhotos(report.id, photo)
      : changeReport(report.id, (linked) => Object.assign(linked, { task: undefined })));
    onShow();
  };

  return (
    <Sheet title={text.tasks.photoOf({ number: index + 1, photos: photos.length })} onClose={() => onShow()}>
      <FullPhoto key={photo.id} photo={photo} />
      <div className="field-row">
        <button type="button" className="button" disabled={index === 0} onClick={() => onShow(index - 1)}>
          {text.tasks.previous}
        </button>
        <button
          type="button"
          className="button"
          disabled={index === photos.length - 1}
          onClick={() => onShow(index + 1)}
        >
          {text.tasks.next}
        </button>
      </div>
      <PrintButtons {...{ photo, report }} />
      <button type="button" className="button" onClick={() => onOpenReport(report.id)}>
        {text.tasks.openReport}
      </button>
      {isEditable && !assignment.wasSent(report) && (
        <button type="button" className="button danger" onClick={remove}>
          {canDelete ? text.report.delete : text.tasks.detach}
        </button>
      )}
    </Sheet>
  );
}
