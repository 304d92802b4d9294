// Which of a report's files are videos and documents, and what has become of them. It needs no browser.
import type { LocalFile, LocalPhoto, LocalReport } from "./records/reports";

export const isStill = ({ video }: { video?: object }): boolean => !video;

/** The files that are submitted with the report itself: its photos, or its videos if it has no photo. */
export const leadingPhotos = ({ photos }: LocalReport): LocalPhoto[] =>
  photos.some(isStill) ? photos.filter(isStill) : photos;

/** The videos and documents that are only on this phone, and that follow the report in requests of their own. */
export function unsentAttachments(report: LocalReport): (LocalFile & Partial<LocalPhoto>)[] {
  const leading = report.state === "sent" ? [] : leadingPhotos(report);
  const videos = report.photos.filter((photo) => photo.video?.isOnPhone && !leading.includes(photo));
  return [...videos, ...(report.documents ?? [])];
}

export const filesOf = ({ photos, documents = [] }: LocalReport): LocalFile[] => [...photos, ...documents];

/** Sets values of one of a report's photos, videos or documents. */
export function changeFile(report: LocalReport, id: string, values: Partial<LocalFile>): void {
  Object.assign(filesOf(report).find((file) => file.id === id) ?? {}, values);
}
