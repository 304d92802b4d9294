import { useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { request } from "../../shared/api";
import type { CaptureRecord, ReportFeature } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import { api, authorisation, call } from "../account/server";
import * as format from "../format";
import { pathOf } from "../outbox/receipt";
import { download } from "../platform";
import { stored } from "../state";
import type { LocalPhoto, LocalReport } from "../storage/records";
import { readBytes } from "../storage/reports";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Facts } from "../ui/Facts";
import { useAttempt, useObjectURL } from "../ui/hooks";

interface Props {
  photo: LocalPhoto;
  report: LocalReport;
}

/** Buttons that print a photo with its details, also offline, and download the server's PDF once it is sent. */
export function PrintButtons({ photo, report }: Props): JSX.Element {
  const [picture, setPicture] = useState<Blob>();
  const url = useObjectURL(picture);
  const { isBusy, error, attempt } = useAttempt();

  const fetchFile = async (address: (photoID: string) => string): Promise<Blob> => {
    const token = stored.get().account?.token ?? "";
    const arrived = await call<ReportFeature>(token, "GET", pathOf(report));
    const id = arrived.properties.photos[report.photos.findIndex((other) => other.id === photo.id)]?.id ?? "";
    return (
      await request(`${api}/projects/${report.project}/${address(id)}`, { headers: authorisation(token) })
    ).blob();
  };
  const prepare = async (): Promise<void> => {
    const original = await readBytes("photos", photo.id);
    const preview = original ? undefined : await fetchFile((id) => `photos/${id}/preview`).catch(() => undefined);
    const best = preview ?? new Blob([original ?? (await readBytes("thumbnails", photo.id)) ?? ""]);
    flushSync(() => setPicture(best));
  };
  const savePDF = async (): Promise<void> =>
    download(await fetchFile((id) => `export?format=pdf&photo=${id}`), `${photo.name.replace(/\.\w+$/, "")}.pdf`);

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
            <Facts facts={factsOf({ photo, report })} />
          </article>,
          document.body,
        )}
    </>
  );
}

function factsOf({ photo, report }: Props): Parameters<typeof Facts>[0]["facts"] {
  const { account, tasks } = stored.get();
  const { fix, position_source, tilt }: Partial<CaptureRecord> = JSON.parse(photo.capture.record);
  const [words, labels] = [text.sheet, text.camera.readout];
  return [
    [words.project, account?.projects.find(({ slug }) => slug === report.project)?.name],
    [words.task, tasks.find(({ task }) => task.id === report.task)?.task.name],
    [words.author, account?.user.name],
    [text.report.method[photo.method], format.moment(photo.addedAt, "long")],
    [text.place.title, photo.position && format.position(photo.position)],
    [words.source, valueIn(words.sources, position_source ?? "")],
    [labels.accuracy, fix && `±${format.length(fix.accuracy_m)}`],
    [labels.altitude, fix?.altitude !== undefined && format.height(fix.altitude)],
    [labels.azimuth, photo.heading !== undefined && format.angle(photo.heading)],
    [labels.tilt, typeof tilt === "number" && format.angle(tilt)],
    [text.report.note, report.text.description],
    [words.signature, photo.capture.signature ? words.signed : text.report.unsigned],
    ["SHA-256", photo.sha256],
  ];
}
