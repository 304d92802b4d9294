import { deepEqual, equal, rejects } from "node:assert/strict";
import { test } from "node:test";
import { latestOnly, RequestError, request } from "../shared/api";
import { stubGlobal } from "./support";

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

/** Answers each request with a 503 of the next code, and then with 200. Returns the waits between them. */
function refuseWith(...codes: string[]): number[] {
  const waits: number[] = [];
  stubGlobal("performance", { now: () => 0 });
  stubGlobal("setTimeout", (done: () => void, delay: number) => {
    if (delay > 60_000) return;
    waits.push(delay);
    done();
  });
  stubGlobal("fetch", async () => {
    const code = codes.shift();
    const refusal = { status: 503, headers: { "Retry-After": "3" } };
    return code ? new Response(JSON.stringify({ code, detail: "No." }), refusal) : new Response("map");
  });
  return waits;
}

test("a read that the server is too busy for is repeated after Retry-After", async () => {
  const waits = refuseWith("overloaded", "overloaded");
  equal(await (await request("/map")).text(), "map");
  deepEqual(waits, [3000, 3000]);
});

test("a lasting overload, a timeout and a refused write reach the caller", async () => {
  refuseWith(...Array(4).fill("overloaded"));
  await rejects(request("/map"), { code: "overloaded" });
  refuseWith("timed_out");
  await rejects(request("/map"), { code: "timed_out" });
  refuseWith("overloaded");
  await rejects(request("/map", { method: "POST" }), { code: "overloaded" });
});
