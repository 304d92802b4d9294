import { isSameValues } from "../../shared/field-values";
import { filesOf, unsentAttachments } from "./attachments";
import { readAll, readRecord, type Stores, write } from "./database";
import { dropFileParts } from "./file-parts";
import type { LocalPhoto, LocalReport, ReportText } from "./records/reports";
import { settled, startingWith } from "./requests";

export function allReports(): Promise<LocalReport[]> {
  return readAll("reports");
}

export function readBytes(store: "photos" | "thumbnails", id: string): Promise<ArrayBuffer | undefined> {
  return readRecord(store, id);
}

/** Whether any part of a report exists only on this phone. */
export const isUnsent = (report: LocalReport): boolean =>
  report.state !== "sent" ||
  report.correction !== undefined ||
  report.voiceNote !== undefined ||
  unsentAttachments(report).length > 0;

export const isEditableInPlace = (report: LocalReport): boolean => report.state !== "sent" && !report.wasSubmitted;

/** The id of the project that a report's photos were taken for. Another project may since have taken its slug. */
export const projectIDOf = ({ photos }: LocalReport): string | undefined =>
  JSON.parse(photos[0]?.capture.record ?? "{}").project_id;

/** Changes a report in one transaction, and returns the result. Resolves to undefined if the report does not exist. */
export function changeReport(
  id: string,
  change: (report: LocalReport, stores: Stores) => void,
): Promise<LocalReport | undefined> {
  return write(async (stores) => {
    const report = await settled(stores.reports.get(id));
    if (!report) return undefined;
    change(report, stores);
    if (report.photos.length > 0) stores.reports.put(report);
    else deleteReport(report, stores);
    return report;
  });
}

/** Deletes a report's record, and all its files. */
export function deleteReport(report: LocalReport, stores: Stores): void {
  stores.reports.delete(report.id);
  stores.voiceNoteParts.delete(startingWith(report.id));
  for (const { id } of filesOf(report)) dropBytes(id, stores);
}

function dropBytes(fileID: string, stores: Stores): void {
  for (const store of [stores.photos, stores.thumbnails]) store.delete(fileID);
  dropFileParts(fileID, stores);
}

export const isSameText = (one: ReportText, other: ReportText): boolean =>
  (["title", "description", "form", "form_version"] as const).every((key) => one[key] === other[key]) &&
  isSameValues(one.fields, other.fields);

export function editText(id: string, text: ReportText): Promise<unknown> {
  return changeReport(id, (report) => {
    if (isEditableInPlace(report)) report.text = text;
    report.correction = isSameText(text, report.text) ? undefined : text;
    if (report.state === "sent") report.failure = undefined;
  });
}

export function markWaiting(report: LocalReport): void {
  if (report.state !== "sent") report.state = "waiting";
  report.failure = undefined;
  if (report.voiceNote?.state === "held") report.voiceNote.state = "waiting";
}

/** Puts a report in the outbox. Safe to repeat, as on a double tap. */
export const queue = (id: string): Promise<unknown> => changeReport(id, markWaiting);

/** Deletes one photo of a report, or all of them. A report with no photos left is deleted too. */
export function deletePhotos(id: string, only?: LocalPhoto): Promise<unknown> {
  return changeReport(id, (report, stores) => {
    const deleted = report.photos.filter((photo) => !only || photo.id === only.id);
    for (const photo of deleted) dropBytes(photo.id, stores);
    report.photos = report.photos.filter((photo) => !deleted.includes(photo));
  });
}

/** Deletes a video or a document, unless it has arrived meanwhile. */
export function deleteAttachment(id: string, fileID: string): Promise<unknown> {
  return changeReport(id, (report, stores) => {
    if (report.photos.some((photo) => photo.id === fileID && !photo.video?.isOnPhone)) return;
    dropBytes(fileID, stores);
    report.photos = report.photos.filter((photo) => photo.id !== fileID);
    report.documents = report.documents?.filter((document) => document.id !== fileID);
  });
}

export function storeThumbnail(photoID: string, bytes: ArrayBuffer): Promise<void> {
  return write(async ({ photos, fileParts, thumbnails }) => {
    const isKept = (await settled(photos.getKey(photoID))) ?? (await settled(fileParts.getKey(startingWith(photoID))));
    if (isKept) thumbnails.put(bytes, photoID);
  });
}

/** Whether the server has refused the report for lying outside the project's boundary, or nowhere. */
export const isMisplaced = ({ state, failure }: LocalReport): boolean =>
  state === "refused" && failure?.code === "outside_boundary";
