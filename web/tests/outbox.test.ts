import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { isDue } from "../app/outbox/due";
import { applyReceipt, type Receipt } from "../app/outbox/receipt";
import type { LocalReport, ReportText } from "../app/storage/records/reports";

const titled = (title: string): ReportText => ({ title, description: "", fields: {} });

function report(values: Partial<LocalReport> = {}): LocalReport {
  return {
    id: "1",
    userID: "ada",
    project: "town",
    createdAt: 0,
    state: "sent",
    photos: [],
    text: titled("Mine"),
    ...values,
  };
}

const receipt = (version: number, id = "1"): Receipt =>
  ({ id, geometry: { coordinates: [4, 52] }, properties: { ...titled("Theirs"), version, status: "open" } }) as Receipt;

test("a sent report is due again for an edit, unless the server has refused that", () => {
  const [correction, failure] = [titled("Edited"), { status: 422, message: "No.", isFinal: true }];
  const reports = [report({ state: "draft" }), report({ state: "waiting" }), report(), report({ correction })];
  deepEqual([...reports, report({ correction, failure })].map(isDue), [false, true, false, true, false]);
});

test("a receipt updates the status and the position, and the text unless an edit is waiting", () => {
  const [plain, edited] = [report(), report({ correction: titled("Edited") })];
  for (const local of [plain, edited]) applyReceipt(receipt(1), local);
  deepEqual([plain.text.title, edited.text.title], ["Theirs", "Mine"]);
  deepEqual([edited.outcome?.status, edited.confirmedPosition], ["open", { latitude: 52, longitude: 4 }]);
});

test("an outdated receipt, another report's, and an empty response are ignored", () => {
  const local = report({ outcome: { version: 2, status: "approved" } });
  for (const ignored of [receipt(1), receipt(3, "2"), {}]) applyReceipt(ignored, local);
  equal(local.outcome?.status, "approved");
});
