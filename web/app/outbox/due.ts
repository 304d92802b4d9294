import { RequestError } from "../../shared/api";
import type { LocalReport } from "../storage/records";

export function isFinal({ failure }: LocalReport): boolean {
  return failure !== undefined && !new RequestError(failure.message, failure.status, failure.code).isTransient;
}

export const isDue = (report: LocalReport): boolean =>
  report.state === "waiting" ||
  (report.state === "sent" &&
    ((report.correction !== undefined && !isFinal(report)) || report.voiceNote?.state === "waiting"));
