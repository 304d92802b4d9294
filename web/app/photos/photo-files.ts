import { request } from "../../shared/api";
import type { ReportFeature } from "../../shared/api-types";
import { api, authorisation, call } from "../account/server";
import { entryOf, pathOf } from "../outbox/receipt";
import { stored } from "../state";
import { readBytes } from "../storage/reports";
import type { ReportPhoto } from "./PhotoFacts";

/** Fetches a file about a sent photo. `address` makes its path in the project from the server's id of the photo. */
export async function fetchPhotoFile({ photo, report }: ReportPhoto, address: (id: string) => string): Promise<Blob> {
  const token = stored.get().account?.token ?? "";
  const arrived = await call<ReportFeature>(token, "GET", pathOf(report));
  const id = entryOf(photo, report, arrived)?.id ?? "";
  const options = { cache: "no-store", headers: authorisation(token) } as const;
  return (await request(`${api}/projects/${report.project}/${address(id)}`, options)).blob();
}

/** The original while the phone has it, and afterwards the thumbnail. */
export async function storedPicture({ photo }: ReportPhoto): Promise<Blob> {
  return new Blob([(await readBytes("photos", photo.id)) ?? (await readBytes("thumbnails", photo.id)) ?? ""]);
}

/** The server's preview of a sent photo, or undefined if there is none to be had. */
export async function fetchPreview(shown: ReportPhoto): Promise<Blob | undefined> {
  if (shown.report.state !== "sent" || shown.photo.video?.isOnPhone || !navigator.onLine) return undefined;
  return fetchPhotoFile(shown, (id) => `photos/${id}/preview`).catch(() => undefined);
}
