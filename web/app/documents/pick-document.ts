// Checks a picked PDF, and copies it into a draft.
import { copyIn } from "../attachments/incoming";
import { limit } from "../limits";
import { readRecord } from "../storage/database";
import type { LocalReport } from "../storage/records/reports";
import { changeReport } from "../storage/reports";
import { text } from "../text";

export const documentType = "application/pdf";

/** Resolves to why the file cannot be taken, or to nothing once it is in the draft. */
export async function pickDocument(file: File, { id, userID }: LocalReport): Promise<string | undefined> {
  const [maxBytes, maxCount] = [limit("maxDocumentBytes"), limit("maxDocuments")];
  if (file.size > maxBytes) return text.attachments.tooLarge({ size: file.size, most: maxBytes });
  // Readers of PDFs accept the header anywhere in the first kilobyte.
  if (!(await file.slice(0, 1024).text()).includes("%PDF-")) return text.documents.wrongType;
  const count = (await readRecord("reports", id))?.documents?.length ?? 0;
  if (count >= maxCount) return text.documents.tooMany({ most: maxCount });

  // The server allows an upload its size by the name's ending.
  const name = /\.pdf$/i.test(file.name) ? file.name : `${file.name}.pdf`;
  await copyIn(file, userID, (copy) =>
    changeReport(id, (draft, { incomingFiles }) => {
      const { documents = [] } = draft;
      if (documents.some(({ sha256 }) => sha256 === copy.sha256)) return;
      draft.documents = [...documents, { ...copy, name }];
      incomingFiles.delete(copy.id);
    }),
  );
  return undefined;
}
