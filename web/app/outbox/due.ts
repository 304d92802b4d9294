import type { LocalReport } from "../storage/records/reports";

export const isDue = (report: LocalReport): boolean =>
  report.state === "waiting" ||
  (report.state === "sent" &&
    ((report.correction !== undefined && !report.failure?.isFinal) || report.voiceNote?.state === "waiting"));

/** Whether the report follows a photo that is still in the outbox, and so has no id on the server yet. */
export const awaitsEarlierPhoto = ({ beforeOwn, wasSubmitted }: LocalReport, all: LocalReport[]): boolean =>
  beforeOwn !== undefined &&
  !wasSubmitted &&
  all.some(({ state, photos }) => state === "waiting" && photos.some(({ id }) => id === beforeOwn));
