import type { Photo, ReportFeature } from "../../shared/api-types";
import { isStill } from "../storage/attachments";
import type { LocalPhoto, LocalReport } from "../storage/records/reports";
import { sentVideoOf } from "../videos/sent-video";

/** The server's copy of a report. Every key is optional, because a proxy or a Wi-Fi login page may answer instead. */
export type Receipt = Partial<ReportFeature>;

export const pathOf = ({ project, id }: LocalReport): string => `/projects/${project}/reports/${id}`;

/** The server's entry for a photo, by its place, or for a video, by its hash, since videos arrive in any order. */
export function entryOf(photo: LocalPhoto, { photos }: LocalReport, { properties }: Receipt): Photo | undefined {
  if (photo.video) return properties?.photos.find(({ video }) => video?.sha256 === photo.sha256);
  return properties?.photos.filter(isStill)[photos.filter(isStill).findIndex(({ id }) => id === photo.id)];
}

/** Updates a sent report from the server's copy. An unsent edit is kept. */
export function applyReceipt({ id, geometry, properties }: Receipt, report: LocalReport): void {
  if (id !== report.id || !properties || properties.version < (report.outcome?.version ?? 0)) return;
  const { title, description, fields, form, form_version, version, status, review, voice_note, withheld } = properties;
  const { duplicate_of, sightings, after_photos, locked, awaits_release, job, reference, address, removal_reason } =
    properties;
  report.outcome = {
    version,
    status,
    review,
    withheld,
    locked,
    awaits_release,
    duplicate_of,
    sightings,
    job,
    reference,
    address,
    removal_reason,
    documents: properties.documents,
    after_url: after_photos?.[0]?.card_url,
    // A voice note is never removed, so a response without one is merely out of date.
    voice_note: voice_note ?? report.outcome?.voice_note,
  };
  for (const photo of report.photos) {
    const entry = entryOf(photo, report, { properties });
    photo.marks = entry?.annotations?.marks;
    photo.serverID = entry?.id;
    if (photo.video && entry) Object.assign(photo.video, sentVideoOf(entry));
  }
  report.shot = properties.shot;
  if (!report.correction) report.text = { title, description, fields, form, form_version };
  const [longitude, latitude] = geometry?.coordinates ?? [];
  if (longitude !== undefined && latitude !== undefined) report.confirmedPosition = { latitude, longitude };
}
