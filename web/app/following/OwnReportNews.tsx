import { useEffect } from "react";
import type { Project } from "../../shared/api-types";
import { handlesReports } from "../state";
import type { LocalReport } from "../storage/records/reports";
import { changeReport } from "../storage/reports";
import { PrivateLink } from "./PrivateLink";
import { Reference } from "./Reference";
import { Updates } from "./Updates";
import { useUpdates } from "./useUpdates";

/** What the author of a sent report hears back. The updates are stored, so that they can be read with no network. */
export function OwnReportNews({ report, project }: { report: LocalReport; project?: Project }): JSX.Element {
  const updates = useUpdates(project, report.id);
  useEffect(() => void (updates && changeReport(report.id, (sent) => Object.assign(sent, { updates }))), [updates]);
  return (
    <>
      <Reference reference={report.outcome?.reference} address={report.outcome?.address} />
      <Updates updates={report.updates} isOwn />
      {project && handlesReports(project) && <PrivateLink project={project} id={report.id} />}
    </>
  );
}
