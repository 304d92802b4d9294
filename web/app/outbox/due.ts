import { isStill, unsentAttachments } from "../storage/attachments";
import type { LocalFile, LocalReport } from "../storage/records/reports";

/** Whether photos, an edit or a voice note are due. They go ahead of every video and document. */
export const hasSmallWork = (report: LocalReport): boolean =>
  (report.state === "waiting" && report.photos.some(isStill)) ||
  (report.state === "sent" &&
    ((report.correction !== undefined && !report.failure?.isFinal) || report.voiceNote?.state === "waiting"));

const dueAttachments = (report: LocalReport): LocalFile[] =>
  report.state === "sent" ? unsentAttachments(report).filter(({ failure }) => !failure) : [];

export const isDue = (report: LocalReport): boolean =>
  report.state === "waiting" || hasSmallWork(report) || dueAttachments(report).length > 0;

/** One thing to send: a report, or one of its videos and documents once the report has arrived. */
export interface Errand {
  /** It differs for each stage of a report, so that the next stage is not taken for tried. */
  key: string;
  report: LocalReport;
  attachment?: LocalFile;
  isLarge: boolean;
}

/** What may be sent now, oldest first. Videos and documents wait for as long as any small work is due. */
export function errandsOf(reports: LocalReport[]): Errand[] {
  const ordered = [...reports].sort((a, b) => a.createdAt - b.createdAt);
  if (ordered.some(hasSmallWork))
    return ordered
      .filter((report) => hasSmallWork(report) && !awaitsEarlierPhoto(report, reports))
      .map((report) => ({ key: report.id, report, isLarge: false }));
  return ordered.flatMap((report): Errand[] =>
    report.state === "waiting"
      ? [{ key: `${report.id} videos`, report, isLarge: true }]
      : dueAttachments(report).map((attachment) => ({ key: attachment.id, report, attachment, isLarge: true })),
  );
}

/** Whether the report follows a photo that is still in the outbox, and so has no id on the server yet. */
export const awaitsEarlierPhoto = ({ beforeOwn, wasSubmitted }: LocalReport, all: LocalReport[]): boolean =>
  beforeOwn !== undefined &&
  !wasSubmitted &&
  all.some(({ state, photos }) => state === "waiting" && photos.some(({ id }) => id === beforeOwn));
