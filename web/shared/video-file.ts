// Reads a video that is on this device, without loading it whole.

/** How long a browser gets for each step of reading a video that it may not understand. */
const patienceMilliseconds = 5000;

/** Sets values on a video, and waits for the event that they lead to. */
export function setAndWait(
  video: HTMLVideoElement,
  values: Partial<HTMLVideoElement>,
  event: string,
): Promise<unknown> {
  return new Promise((resolve) => {
    for (const type of [event, "error"]) video.addEventListener(type, resolve, { once: true });
    setTimeout(resolve, patienceMilliseconds);
    Object.assign(video, values);
  });
}

/** Calls `read` with the opened video and its length. Resolves to nothing if this browser cannot open the file. */
export async function readVideo<Value>(
  file: Blob,
  read: (video: HTMLVideoElement, seconds?: number) => Value | Promise<Value>,
): Promise<Value | undefined> {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, preload: "metadata" });
  const url = URL.createObjectURL(file);
  try {
    await setAndWait(video, { src: url }, "loadedmetadata");
    if (video.readyState === video.HAVE_NOTHING) return undefined;
    // A recorder's WebM does not state its length, which the browser finds by seeking past the end.
    if (!Number.isFinite(video.duration)) await setAndWait(video, { currentTime: 1e9 }, "seeked");
    return await read(video, Number.isFinite(video.duration) ? video.duration : undefined);
  } finally {
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(url);
  }
}
