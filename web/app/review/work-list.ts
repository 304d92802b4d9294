// Fetches the reports that wait for a reviewer, for use offline.
import { RequestError } from "../../shared/api";
import type { ReportFeature, WorkList } from "../../shared/api-types";
import { call } from "../account/server";
import { cacheJobPictures, jobReportOf } from "../jobs/job-pictures";
import { changeJobCaches } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import type { WaitingReport } from "../storage/records/jobs";
import { settled, startingWith } from "../storage/requests";

const maxReports = 50;
const [maxThumbnails, maxPreviews] = [200, 20];

export async function fetchWorkList({ token, user }: Account, project: string): Promise<void> {
  const { items, count } = await call<WorkList>(token, "GET", `/projects/${project}/work-list?limit=${maxReports}`);
  if (!items) throw RequestError.unexpected();
  const reports = items.map(waitingReportOf);
  await changeJobCaches(async ({ workLists, decisions }) => {
    workLists.put({ userID: user.id, project, reports, moreCount: Math.max(0, count - reports.length) });
    // A sent decision stays until the list shows it, so that an answer which crossed it does not bring its report back.
    for (const decision of await settled(decisions.getAll(startingWith(user.id)))) {
      const isListed = reports.some(({ id, version }) => id === decision.report && version === decision.version);
      if (decision.isSent && decision.project === project && !isListed) decisions.delete([user.id, decision.id]);
    }
  });
  const photos = reports.flatMap((report) => report.photos);
  const urls = [
    ...photos.slice(0, maxThumbnails).map(({ thumbnailURL }) => thumbnailURL),
    ...reports
      .flatMap(({ documents = [] }) => documents.map(({ thumbnail_url }) => thumbnail_url))
      .slice(0, maxThumbnails),
    ...photos.slice(0, maxPreviews).map(({ previewURL }) => previewURL),
  ];
  cacheJobPictures(urls, token).catch(() => undefined);
}

function waitingReportOf(report: ReportFeature): WaitingReport {
  const { title, description, fields, version, job, shot, voice_note, documents } = report.properties;
  return {
    ...jobReportOf(report),
    title,
    description,
    fields,
    version,
    job,
    shot,
    documents,
    hasVoiceNote: Boolean(voice_note),
  };
}
