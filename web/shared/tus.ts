import { RequestError, recordRetryAfter, request, serverReady } from "./api";

export interface Transfer {
  endpoint: string;
  /** A Blob, or anything else that gives its bytes a chunk at a time. */
  file: { size: number; slice(start: number, end: number): Blob | Promise<Blob> };
  fileName: string;
  /** The upload's URL from an earlier attempt, to resume it. */
  url?: string;
  headers?: Record<string, string>;
  /** Called with a new upload's URL. Store it, to resume after a failure. */
  onCreated(url: string): void | Promise<void>;
  onProgress(bytes: number): void;
}

interface Answer {
  status: number;
  header(name: string): string | null;
  body: string;
}

const smallestChunk = 64 * 1024;
const stallMilliseconds = 45_000;
/** The bytes sent in each request. It is halved whenever a proxy refuses one as too large. */
let chunkSize = 4 * 1024 * 1024;

/** Sends what the server does not have yet, by tus 1.0.0. */
export async function sendFile(transfer: Transfer): Promise<void> {
  const headers = { ...transfer.headers, "Tus-Resumable": "1.0.0" };
  let { url } = transfer;
  let offset = url === undefined ? undefined : await storedBytes(url, headers);
  if (url === undefined || offset === undefined) {
    [url, offset] = [await create(transfer, headers), 0];
    await transfer.onCreated(url);
  }

  while (offset < transfer.file.size) {
    const start: number = offset;
    const chunk = await transfer.file.slice(start, start + chunkSize);
    const patchHeaders = {
      ...headers,
      "Upload-Offset": String(start),
      "Content-Type": "application/offset+octet-stream",
    };
    transfer.onProgress(start);
    await serverReady();
    const answer = await patch(url, chunk, patchHeaders, (sent) => transfer.onProgress(start + sent));
    recordRetryAfter(answer.status, answer.header("Retry-After"));
    const error = RequestError.from(answer.status, answer.body);
    const stored = Number(answer.header("Upload-Offset"));
    if (answer.status === 204 && stored > start) offset = stored;
    else if (answer.status === 413 && !error.code && chunk.size > smallestChunk) chunkSize = Math.ceil(chunk.size / 2);
    // A vanished upload is a transient error: the next attempt starts a new one.
    else throw answer.status === 404 ? RequestError.unexpected(404) : error;
  }
}

async function create({ endpoint, file, fileName }: Transfer, headers: Record<string, string>): Promise<string> {
  const name = btoa(String.fromCharCode(...new TextEncoder().encode(fileName)));
  const response = await request(endpoint, {
    method: "POST",
    headers: { ...headers, "Upload-Length": String(file.size), "Upload-Metadata": `filename ${name}` },
  });
  const url = response.headers.get("Location");
  if (!url?.startsWith(`${endpoint}/`)) throw RequestError.unexpected(response.status);
  return url;
}

/** The number of bytes that the server has, or undefined if the upload has expired or been used. */
async function storedBytes(url: string, headers: Record<string, string>): Promise<number | undefined> {
  try {
    const response = await request(url, { method: "HEAD", headers, cache: "no-store" });
    const offset = response.headers.get("Upload-Offset");
    if (!offset) throw RequestError.unexpected(response.status);
    return Number(offset);
  } catch (error) {
    if (error instanceof RequestError && error.status === 404) return undefined;
    throw error;
  }
}

/** Sends one chunk. It uses XMLHttpRequest for its progress events, or fetch in a service worker, which lacks that. */
async function patch(
  url: string,
  chunk: Blob,
  headers: Record<string, string>,
  onProgress: (bytes: number) => void,
): Promise<Answer> {
  if (typeof XMLHttpRequest === "undefined") {
    const response = await fetch(url, { method: "PATCH", headers, body: chunk }).catch(() => undefined);
    if (!response) throw RequestError.unreachable();
    return { status: response.status, header: (name) => response.headers.get(name), body: await response.text() };
  }

  const xhr = new XMLHttpRequest();
  // A connection that drops silently would otherwise hang for many minutes.
  let stall = setTimeout(() => xhr.abort(), stallMilliseconds);
  xhr.upload.onprogress = (event) => {
    clearTimeout(stall);
    stall = setTimeout(() => xhr.abort(), stallMilliseconds);
    onProgress(event.loaded);
  };
  xhr.open("PATCH", url);
  for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
  await new Promise((resolve) => {
    xhr.onloadend = resolve;
    xhr.send(chunk);
  });
  clearTimeout(stall);
  if (xhr.status === 0) throw RequestError.unreachable();
  return { status: xhr.status, header: (name) => xhr.getResponseHeader(name), body: xhr.responseText };
}
