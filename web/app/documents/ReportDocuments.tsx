import { type ChangeEvent, useState } from "react";
import { takeEach } from "../attachments/picking";
import { UnsentFile } from "../attachments/UnsentFile";
import * as format from "../format";
import type { LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Icon } from "../ui/Icon";
import { DocumentList } from "./DocumentList";
import { documentType, pickDocument } from "./pick-document";

const words = text.documents;

interface Props {
  batch: LocalReport[];
  mayAdd: boolean;
  isCopying: boolean;
  onCopying(isCopying: boolean): void;
}

/** The documents of one of the user's reports. Those that are added to a batch go with its first report. */
export function ReportDocuments({ batch, mayAdd, isCopying, onCopying }: Props): JSX.Element | null {
  const [complaints, setComplaints] = useState<string[]>([]);
  const [first] = batch;
  const unsent = batch.flatMap((report) => (report.documents ?? []).map((file) => ({ report, file })));
  const sent = first?.outcome?.documents ?? [];
  if (!first || (!mayAdd && unsent.length + sent.length === 0)) return null;
  const pick = async ({ target }: ChangeEvent<HTMLInputElement>): Promise<void> => {
    onCopying(true);
    setComplaints(await takeEach([...(target.files ?? [])], (file) => pickDocument(file, first)));
    target.value = "";
    onCopying(false);
  };
  return (
    <section className="field report-documents">
      <strong>{words.title}</strong>
      <DocumentList documents={sent} />
      {unsent.map(({ report, file }) => (
        <div key={file.id} className="unsent-document">
          <p>
            <Icon name="document" />
            <span>{file.name}</span>
            <small>{format.fileSize(file.byteCount)}</small>
          </p>
          <UnsentFile {...{ report, file }} mediaType={documentType} />
        </div>
      ))}
      {mayAdd && (
        <label className="button with-icon file-button">
          <input type="file" accept={`${documentType},.pdf`} multiple disabled={isCopying} onChange={pick} />
          <Icon name="document" />
          {isCopying ? words.copying : words.add}
        </label>
      )}
      {complaints.map((complaint) => (
        <Alert key={complaint} message={complaint} />
      ))}
    </section>
  );
}
