import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { latestOnly, RequestError } from "../shared/api";

const problem = (status: number, may_retry: boolean): RequestError =>
  RequestError.from(status, JSON.stringify({ code: "some_code", detail: "No.", may_retry }));

test("only the server's own problem is a final refusal", () => {
  equal(problem(422, false).isRefusal, true);
  equal(problem(503, true).isRefusal, false);
  equal(RequestError.from(403, "<h1>Welcome to our Wi-Fi</h1>").isRefusal, false);
  equal(RequestError.unreachable().isRefusal, false);
});

test("a stored refusal keeps its reason and arguments", () => {
  const refusal = { code: "invalid_field", field: "title", reason: "too_long", arguments: { most: "9" } };
  const { record } = RequestError.from(422, JSON.stringify({ ...refusal, detail: "No." }));
  deepEqual(record, { ...refusal, status: 422, message: "No." });
});

test("an expired sign-in is neither transient nor a refusal", () => {
  const { isTransient, isRefusal } = problem(401, false);
  deepEqual([isTransient, isRefusal], [false, false]);
});

test("a new load cancels the previous one and hides its error", async () => {
  const [signals, errors]: [AbortSignal[], string[]] = [[], []];
  const load = latestOnly(
    (signal) => Promise.reject(new Error(`load ${signals.push(signal)}`)),
    ({ message }) => errors.push(message),
  );
  await Promise.all([load(), load()]);
  deepEqual([signals.map(({ aborted }) => aborted), errors], [[true, false], ["load 2"]]);
});
