import type { LocalReport } from "../storage/records";

export const isDue = (report: LocalReport): boolean =>
  report.state === "waiting" ||
  (report.state === "sent" &&
    ((report.correction !== undefined && !report.failure?.isFinal) || report.voiceNote?.state === "waiting"));
