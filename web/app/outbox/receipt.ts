import type { Annotations } from "../../shared/marks";
import type { LocalReport, Outcome, ReportText } from "../storage/records";

interface ReceivedPhoto {
  sha256?: string;
  thumbnail_url: string;
  original_url?: string;
  annotations?: Annotations;
  capture?: { heading: number | null };
}

/** A report as the server gives it. Something else that answers instead may lack any of this. */
export interface Receipt {
  id?: string;
  geometry: { coordinates: [number, number] } | null;
  properties?: ReportText & Outcome & { photos: ReceivedPhoto[]; after_photos?: { card_url: string }[] };
}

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
  if (geometry) report.confirmedPosition = { latitude: geometry.coordinates[1], longitude: geometry.coordinates[0] };
}
