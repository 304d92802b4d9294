import { useState } from "react";
import { request } from "../../shared/api";
import type { ReportDocument } from "../../shared/api-types";
import { authorisation } from "../account/server";
import { saveFile } from "../files/save-files";
import { loadJobPicture } from "../jobs/job-pictures";
import { isOnline } from "../outbox/schedule";
import { stored } from "../state";
import { pageURLs } from "../storage/job-caches";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Zoom } from "../ui/Zoom";

const words = text.documents;

/** Shows a document as the server's pictures of its pages, so that the phone never has to open a PDF. */
export function DocumentReader({ document, onClose }: { document: ReportDocument; onClose(): void }): JSX.Element {
  const [index, setIndex] = useState(0);
  const [online, token = ""] = [useObserved(isOnline), stored.get().account?.token];
  const [urls, saving] = [pageURLs(document), useAttempt()];
  const { value, error } = useLoaded(
    async () => ({ index, picture: await loadJobPicture(urls[index] ?? "", token) }),
    `${index} ${online}`,
  );
  const save = async (): Promise<void> => {
    // A large file can take longer than a request is otherwise given.
    const options = { cache: "no-store", headers: authorisation(token), signal: null } as const;
    saveFile(await (await request(document.url, options)).blob(), document.name);
  };
  const step = (by: number): void => setIndex((index + by + urls.length) % urls.length);
  const labelOf = (page: number): string => words.page({ number: page + 1, all: urls.length });

  return (
    <Sheet title={document.name} className="photo-zoom document-reader" onClose={onClose}>
      <Alert message={saving.error ?? (error && (online ? error : words.pageNotHere))} />
      <Zoom
        key={index}
        picture={value?.index === index ? value.picture : undefined}
        alt={labelOf(index)}
        label={words.view}
        firstScale={1}
      >
        <button
          type="button"
          className="button"
          disabled={!online || saving.isBusy}
          onClick={() => saving.attempt(save)}
        >
          {words.save}
        </button>
      </Zoom>
      {urls.length > 1 && (
        <div className="page-turner">
          <button type="button" className="button" onClick={() => step(-1)}>
            {text.tasks.previous}
          </button>
          <select aria-label={words.goTo} value={index} onChange={({ target }) => setIndex(Number(target.value))}>
            {urls.map((url, page) => (
              <option key={url} value={page}>
                {labelOf(page)}
              </option>
            ))}
          </select>
          <button type="button" className="button" onClick={() => step(1)}>
            {text.tasks.next}
          </button>
        </div>
      )}
    </Sheet>
  );
}
