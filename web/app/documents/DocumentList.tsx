import { useState } from "react";
import type { ReportDocument } from "../../shared/api-types";
import { Picture } from "../feed/Picture";
import * as format from "../format";
import { loadJobPicture } from "../jobs/job-pictures";
import { jobPictureRevision } from "../storage/job-caches";
import { text } from "../text";
import { useLoaded, useObserved } from "../ui/hooks";
import { DocumentReader } from "./DocumentReader";
import { countCachedPages } from "./pages";

const words = text.documents;

interface Props {
  documents?: ReportDocument[];
  /** True for documents that the phone keeps, which then say how much of them it has. */
  areKept?: boolean;
}

/** Documents that the server has. A tap opens one. */
export function DocumentList({ documents = [], areKept }: Props): JSX.Element | null {
  const [openID, setOpenID] = useState<string>();
  const opened = documents.find(({ id }) => id === openID);
  if (documents.length === 0) return null;
  return (
    <>
      <ul className="report-list documents" aria-label={words.title}>
        {documents.map((document) => (
          <li key={document.id}>
            <button type="button" onClick={() => setOpenID(document.id)}>
              <span className="thumbnail">
                <Picture url={document.thumbnail_url} load={loadJobPicture} isDue />
              </span>
              <span>
                <strong>{document.name}</strong>
                <small>
                  {words.pages({ count: document.page_count })} · {format.fileSize(document.byte_count)}
                </small>
                {areKept && <Availability document={document} />}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {opened && <DocumentReader key={opened.id} document={opened} onClose={() => setOpenID(undefined)} />}
    </>
  );
}

function Availability({ document }: { document: ReportDocument }): JSX.Element {
  const { value: kept = 0 } = useLoaded(() => countCachedPages(document), useObserved(jobPictureRevision));
  if (kept === document.page_count) return <small className="available-offline">{words.offline}</small>;
  return <small>{kept > 0 ? words.partlyOffline({ kept, all: document.page_count }) : words.notOffline}</small>;
}
