import type { ReportFeature } from "../../shared/api-types";
import type { LocalReport } from "../storage/records/reports";

/** The server's copy of a report. Every key is optional, because a proxy or a Wi-Fi login page may answer instead. */
export type Receipt = Partial<ReportFeature>;

export const pathOf = ({ project, id }: LocalReport): string => `/projects/${project}/reports/${id}`;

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
    after_url: after_photos?.[0]?.card_url,
    // A voice note is never removed, so a response without one is merely out of date.
    voice_note: voice_note ?? report.outcome?.voice_note,
  };
  for (const [index, photo] of report.photos.entries()) {
    photo.marks = properties.photos[index]?.annotations?.marks;
    photo.serverID = properties.photos[index]?.id;
  }
  report.shot = properties.shot;
  if (!report.correction) report.text = { title, description, fields, form, form_version };
  const [longitude, latitude] = geometry?.coordinates ?? [];
  if (longitude !== undefined && latitude !== undefined) report.confirmedPosition = { latitude, longitude };
}
