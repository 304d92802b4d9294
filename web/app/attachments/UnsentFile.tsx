import { saveFiles } from "../files/save-files";
import { sendSoon } from "../outbox/schedule";
import { changeFile, unsentAttachments } from "../storage/attachments";
import { readFile } from "../storage/file-parts";
import type { LocalFile, LocalReport } from "../storage/records/reports";
import { changeReport, deleteAttachment, isEditableInPlace } from "../storage/reports";
import { text } from "../text";
import { explain } from "../text/failures";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";

interface Props {
  report: LocalReport;
  file: LocalFile;
  mediaType: string;
}

/** Saves or deletes a video or a document that is only on this phone, and says why if it was refused. */
export function UnsentFile({ report, file, mediaType }: Props): JSX.Element {
  const { isBusy, error, attempt } = useAttempt();
  const isDeletable =
    unsentAttachments(report).some(({ id }) => id === file.id) ||
    (isEditableInPlace(report) && report.state !== "waiting");
  const save = async (): Promise<void> => saveFiles([await readFile(file, mediaType)]);
  const remove = (): unknown =>
    confirm(text.attachments.confirmDelete({ name: file.name })) && deleteAttachment(report.id, file.id);
  const retry = (): unknown =>
    changeReport(report.id, (now) => changeFile(now, file.id, { failure: undefined })).then(sendSoon);
  return (
    <>
      <Alert
        message={
          error ?? (file.failure && text.attachments.refused({ name: file.name, reason: explain(file.failure) }))
        }
      />
      <div className="actions">
        <button type="button" className="button" disabled={isBusy} onClick={() => attempt(save)}>
          {text.unstored.save}
        </button>
        {isDeletable && (
          <button type="button" className="button danger" onClick={remove}>
            {text.report.delete}
          </button>
        )}
        {file.failure && (
          <button type="button" className="button" onClick={retry}>
            {text.tryAgain}
          </button>
        )}
      </div>
    </>
  );
}
