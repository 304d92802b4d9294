/** Shares a link through the share sheet, or copies it if there is none. */
export async function shareLink(url: string, title: string): Promise<"shared" | "copied" | "failed"> {
  if (typeof navigator.share === "function") {
    // Dismissing the sheet is not a failure.
    const isDone = await navigator.share({ url, title }).then(
      () => true,
      (error: Error) => error.name === "AbortError",
    );
    if (isDone) return "shared";
  }
  try {
    await navigator.clipboard.writeText(url);
    return "copied";
  } catch {
    return "failed";
  }
}

/** A URL that opens the device's maps app at "latitude,longitude", or else OpenStreetMap. */
export function mapsLink(point: string): string {
  if (/iPhone|iPad|Macintosh/.test(navigator.userAgent)) return `https://maps.apple.com/?ll=${point}&q=${point}`;
  return /Android/.test(navigator.userAgent)
    ? `geo:${point}?q=${point}`
    : `https://www.openstreetmap.org/search?query=${point}`;
}

/** Chromium's limits for one share. It refuses more only after `canShare` has said yes. */
const [maxSharedFiles, maxSharedBytes] = [10, 50 * 1024 * 1024];

/** Splits files, in order, into parts that a share sheet takes. A file that is too large by itself gets its own. */
export function shareableParts(files: File[]): File[][] {
  const parts: File[][] = [];
  for (const file of files) {
    const last = parts[parts.length - 1];
    const bytes = last?.reduce((sum, { size }) => sum + size, file.size) ?? 0;
    if (last && last.length < maxSharedFiles && bytes <= maxSharedBytes) last.push(file);
    else parts.push([file]);
  }
  return parts;
}
