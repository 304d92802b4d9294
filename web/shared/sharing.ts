/** Through the share sheet or, where there is none, the clipboard. Resolves to what came of it. */
export async function shareLink(url: string, title: string): Promise<"shared" | "copied" | "failed"> {
  if (typeof navigator.share === "function") {
    // Closing the sheet is no failure.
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

/** An address that opens the device's own maps app at "latitude,longitude", or else OpenStreetMap. */
export function mapsLink(point: string): string {
  if (/iPhone|iPad|Macintosh/.test(navigator.userAgent)) return `https://maps.apple.com/?ll=${point}&q=${point}`;
  return /Android/.test(navigator.userAgent)
    ? `geo:${point}?q=${point}`
    : `https://www.openstreetmap.org/search?query=${point}`;
}
