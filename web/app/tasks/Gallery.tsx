import { PhotoViewer } from "../photos/PhotoViewer";
import { changeReport, deletePhotos, isEditableInPlace } from "../storage/reports";
import { text } from "../text";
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
    <PhotoViewer {...{ photos, index, onShow }}>
      <button type="button" className="button" onClick={() => onOpenReport(report.id)}>
        {text.tasks.openReport}
      </button>
      {isEditable && !assignment.wasSent(report) && (
        <button type="button" className="button danger" onClick={remove}>
          {canDelete ? text.report.delete : text.tasks.detach}
        </button>
      )}
    </PhotoViewer>
  );
}
