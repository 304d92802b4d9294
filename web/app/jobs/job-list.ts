// Fetches a project's open jobs, for use offline.
import { RequestError } from "../../shared/api";
import type { CrewPage, SiteJob, SiteJobPage } from "../../shared/api-types";
import { call } from "../account/server";
import { changeJobCaches } from "../storage/job-caches";
import type { Account } from "../storage/records/account";

const maxJobs = 5000;

export async function fetchJobs({ token, user }: Account, project: string): Promise<void> {
  const [jobs, askedAt]: [SiteJob[], number] = [[], Date.now()];
  for (let cursor: string | null = ""; cursor !== null && jobs.length < maxJobs; ) {
    const query: URLSearchParams = new URLSearchParams({ state: "open", limit: "1000", cursor });
    const page = await call<SiteJobPage>(token, "GET", `/projects/${project}/jobs?${query}`);
    if (!page.items) throw RequestError.unexpected();
    jobs.push(...page.items);
    cursor = page.next_cursor;
  }
  const crews = jobs.some(({ crew }) => crew)
    ? (await call<CrewPage>(token, "GET", `/projects/${project}/crews`)).items
    : [];
  const ownCrews = crews.filter(({ members }) => members.some(({ id }) => id === user.id)).map(({ id }) => id);
  await changeJobCaches(({ jobLists }) => jobLists.put({ userID: user.id, project, jobs, ownCrews, askedAt }));
}
