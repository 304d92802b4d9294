// Serves unsent videos from the phone's storage by range requests, so that playing one never loads all of it.
import { readRange } from "../storage/file-parts";
import { allReports } from "../storage/reports";

/** A video's id follows. */
export const unsentVideoPath = "/app/unsent-videos/";
const maxRangeBytes = 4 * 1024 * 1024;

export async function serveUnsentVideo(request: Request): Promise<Response> {
  const id = request.url.split("/").pop() ?? "";
  const photo = (await allReports()).flatMap(({ photos }) => photos).find((one) => one.id === id);
  if (!photo?.video?.isOnPhone) return new Response(null, { status: 404 });
  const [, first = "0", last] = /^bytes=(\d+)-(\d+)?$/.exec(request.headers.get("Range") ?? "") ?? [];
  const start = Number(first);
  const end = Math.min(photo.byteCount, start + maxRangeBytes, last ? Number(last) + 1 : photo.byteCount);
  if (start >= end) return new Response(null, { status: 416 });
  const headers = {
    "Content-Type": photo.video.mediaType,
    "Content-Length": String(end - start),
    "Content-Range": `bytes ${start}-${end - 1}/${photo.byteCount}`,
    "Accept-Ranges": "bytes",
  };
  return new Response(await readRange(id, start, end), { status: 206, headers });
}
