import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { linesOf } from "../app/jobs/checklist";
import { jobNumbered, searchJobs } from "../app/jobs/job-numbers";
import { awaitsEarlierPhoto } from "../app/outbox/due";
import type { LocalPhoto, LocalReport } from "../app/storage/records/reports";
import type { SiteJob } from "../shared/api-types";

const job = (number: string, values: Partial<SiteJob> = {}): SiteJob =>
  ({ id: number, number, name: "", client: "", address: "", outline: null, ...values }) as SiteJob;

const report = (values: Partial<LocalReport>): LocalReport => ({
  id: "own",
  userID: "ada",
  project: "depot",
  createdAt: 0,
  state: "sent",
  photos: [],
  text: { title: "", description: "", fields: { job_number: "j-1" } },
  shot: "Roof",
  ...values,
});

test("a search puts the very number first, and also finds names, clients and addresses", () => {
  const jobs = [job("7", { address: "2001 High St", client: "Müller" }), job("20015"), job("2001", { name: "School" })];
  const found = (query: string): string[] => searchJobs(jobs, query).map(({ id }) => id);
  deepEqual(["2001", "high muller", "SCHO", ""].map(found), [
    ["2001", "20015", "7"],
    ["7"],
    ["2001"],
    ["7", "20015", "2001"],
  ]);
  equal(jobNumbered(" é-1 ", [job("E-1")])?.id, "E-1");
});

test("a line is ticked by the list, the outbox, or a report that arrived after the list", () => {
  const state = (report_id: string | null, ...own: Partial<LocalReport>[]): string | undefined =>
    linesOf(job("J-1", { checklist: [{ name: "Roof", report_id }] }), 100, own.map(report), "rejected")[0]?.state;
  const outcome = { version: 2, status: "rejected" };
  deepEqual(
    [state("theirs"), state(null, { state: "waiting" }), state(null, { state: "draft" })],
    ["done", "waiting", "draft"],
  );
  deepEqual([state(null, { arrivedAt: 101 }), state(null, { arrivedAt: 99 })], ["done", "open"]);
  deepEqual([state("own", { outcome }), state("theirs", { outcome })], ["open", "done"]);
  deepEqual([state(null, { state: "refused" }), state(null, { state: "waiting", shot: "Wall" })], ["open", "open"]);
});

test("an after photo waits only for an earlier one that is on its way", () => {
  const [after, photos] = [report({ state: "waiting", beforeOwn: "1" }), [{ id: "1" } as LocalPhoto]];
  const states = ["waiting", "sent", "refused"] as const;
  deepEqual(
    states.map((state) => awaitsEarlierPhoto(after, [report({ state, photos })])),
    [true, false, false],
  );
});
