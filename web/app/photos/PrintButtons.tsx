import { useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { saveFile } from "../files/save-files";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useObjectURL } from "../ui/hooks";
import { PhotoFacts, type ReportPhoto } from "./PhotoFacts";
import { fetchPhotoFile, fetchPreview, storedPicture } from "./photo-files";

/** Buttons that print a photo with its details, also offline, and download the server's PDF once it is sent. */
export function PrintButtons(shown: ReportPhoto): JSX.Element {
  const { photo, report } = shown;
  const [picture, setPicture] = useState<Blob>();
  const url = useObjectURL(picture);
  const { isBusy, error, attempt } = useAttempt();

  const prepare = async (): Promise<void> => {
    const best = (await fetchPreview(shown)) ?? (await storedPicture(shown));
    flushSync(() => setPicture(best));
  };
  const savePDF = async (): Promise<void> =>
    saveFile(
      await fetchPhotoFile(shown, (id) => `export?format=pdf&photo=${id}`),
      `${photo.name.replace(/\.\w+$/, "")}.pdf`,
    );

  return (
    <>
      <div className="task-actions">
        <button type="button" className="button" disabled={isBusy} onClick={() => attempt(prepare)}>
          {text.sheet.print}
        </button>
        {report.state === "sent" && (
          <button type="button" className="button" disabled={isBusy} onClick={() => attempt(savePDF)}>
            {text.sheet.savePDF}
          </button>
        )}
      </div>
      <Alert message={error} />
      {url &&
        createPortal(
          <article className="printed">
            <h1>{report.text.title || photo.name}</h1>
            <img src={url} alt="" onLoad={() => print()} onError={() => print()} />
            <PhotoFacts {...shown} isPrinted />
          </article>,
          document.body,
        )}
    </>
  );
}
