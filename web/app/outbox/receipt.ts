import type { ReportFeature } from "../../shared/api-types";
import type { LocalReport } from "../storage/records";

/** A report as the server gives it. Something else that answers instead may lack any of this. */
export type Receipt = Partial<ReportFeature>;

export const pathOf = ({ project, id }: LocalReport): string => `/projects/${project}/reports/${id}`;

/** Brings a sent report up to date with the server's. An edit that has not gone yet stays. */
export function adopt({ id, geometry, properties }: Receipt, report: LocalReport): void {
  if (id !== report.id || !properties || properties.version < (report.outcome?.version ?? 0)) return;
  const { title, description, fields, form, form_version, version, status, review, voice_note, withheld } = properties;
  const { duplicate_of, sightings, after_photos, locked, awaits_release } = properties;
  report.outcome = {
    version,
    status,
    review,
    withheld,
    locked,
    awaits_release,
    duplicate_of,
    sightings,
    after_url: after_photos?.[0]?.card_url,
    // A voice note is never taken back, so an answer without it is older than its receipt.
    voice_note: voice_note ?? report.outcome?.voice_note,
  };
  for (const [index, photo] of report.photos.entries()) photo.marks = properties.photos[index]?.annotations?.marks;
  if (!report.correction) report.text = { title, description, fields, form, form_version };
  const [longitude, latitude] = geometry?.coordinates ?? [];
  if (longitude !== undefined && latitude !== undefined) report.confirmedPosition = { latitude, longitude };
}
