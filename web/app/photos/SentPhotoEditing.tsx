import { useState } from "react";
import type { Photo, Project, ReportFeature } from "../../shared/api-types";
import { callProject } from "../feed/posts";
import { refreshOutcome } from "../outbox/outcomes";
import { SentPhotoEditor } from "../photo-editor/SentPhotoEditor";
import { isStill } from "../storage/attachments";
import type { LocalReport } from "../storage/records/reports";
import { editPhotoLabel } from "../text/phrases";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";

/** A button for each photo of a sent report, which opens the editor with the boxes that the server has by then. */
export function SentPhotoEditing({ report, project }: { report: LocalReport; project: Project }): JSX.Element {
  const [edited, setEdited] = useState<Photo>();
  const { isBusy, error, attempt } = useAttempt();
  const open = async (index: number): Promise<void> => {
    const { properties } = await callProject<ReportFeature>(project, "GET", `/reports/${report.id}`);
    setEdited(properties.photos.filter(isStill)[index]);
  };
  const photos = report.photos.filter(isStill);
  return (
    <>
      <div className="actions">
        {photos.map(({ id }, index) => (
          <button
            key={id}
            type="button"
            className="button"
            disabled={isBusy}
            onClick={() => attempt(() => open(index))}
          >
            {editPhotoLabel(index + 1, photos.length)}
          </button>
        ))}
      </div>
      <Alert message={error} />
      {edited && (
        <SentPhotoEditor
          project={project}
          photo={edited}
          onSaved={() => refreshOutcome(report)}
          onClose={() => setEdited(undefined)}
        />
      )}
    </>
  );
}
