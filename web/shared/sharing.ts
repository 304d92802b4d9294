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
