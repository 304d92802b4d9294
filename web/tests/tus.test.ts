import { deepEqual, equal, ok, rejects } from "node:assert/strict";
import { test } from "node:test";
import { sendFile } from "../shared/tus";
import { stubGlobal } from "./support";

// A fake clock, on which waits of up to a minute end at once and longer timeouts never do.
let now = 0;
stubGlobal("performance", { now: () => now });
stubGlobal("setTimeout", (done: () => void, delay: number) => {
  if (delay > 60_000) return;
  now += delay;
  done();
});

interface FakeServer {
  requests: { method: string; at: number }[];
  stored(): number;
}

/** A tus server that holds one upload. `fault` may answer a PATCH in its place. */
function fakeServer(stored: number, fault: (size: number) => Response | undefined = () => undefined): FakeServer {
  const requests: FakeServer["requests"] = [];
  stubGlobal("fetch", async (url: string, { method = "GET", body }: RequestInit) => {
    requests.push({ method, at: now });
    if (method === "POST") return new Response(null, { status: 201, headers: { Location: "/uploads/1" } });
    if (url !== "/uploads/1") return new Response(null, { status: 404 });
    if (body instanceof Blob) {
      const response = fault(body.size);
      if (response) return response;
      stored += body.size;
    }
    return new Response(null, { status: 204, headers: { "Upload-Offset": String(stored) } });
  });
  return { requests, stored: () => stored };
}

function send(size: number, url?: string): Promise<void> {
  const file = new Blob([new Uint8Array(size)]);
  return sendFile({ endpoint: "/uploads", file, fileName: "a.jpg", url, onCreated() {}, onProgress() {} });
}

test("an upload resumes at the server's offset", async () => {
  const server = fakeServer(600);
  await send(1000, "/uploads/1");
  deepEqual([server.requests.map(({ method }) => method), server.stored()], [["HEAD", "PATCH"], 1000]);
});

test("an upload that has expired starts again", async () => {
  const server = fakeServer(0);
  await send(1000, "/uploads/expired");
  deepEqual(
    server.requests.map(({ method }) => method),
    ["HEAD", "POST", "PATCH"],
  );
});

test("chunks are halved until a proxy accepts them", async () => {
  const server = fakeServer(0, (size) => (size > 300_000 ? new Response("Too large", { status: 413 }) : undefined));
  await send(1_000_000);
  equal(server.stored(), 1_000_000);
});

test("an overloaded server is left alone for as long as it asks", async () => {
  const faults = [new Response(null, { status: 503, headers: { "Retry-After": "6" } })];
  const server = fakeServer(0, () => faults.pop());
  await rejects(send(1000), { status: 503, isTransient: true });
  const refusedAt = now;
  await send(1000, "/uploads/1");
  const retry = server.requests.find(({ method }) => method === "HEAD");
  ok(retry && retry.at - refusedAt >= 6000);
  equal(server.stored(), 1000);
});
