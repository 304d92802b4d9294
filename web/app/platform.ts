/** True on iPhones and iPads. An iPad identifies itself as a Mac, but has a touch screen. */
export const isIOS =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

export const isInstalled = (): boolean => matchMedia("(display-mode: standalone)").matches;

/** The name of this phone in a project's list of devices. */
export function deviceName(): string {
  const agent = navigator.userAgent;
  const system = /iPhone|iPad|Android|Windows|Mac|Linux(?!.*Android)/.exec(agent)?.[0];
  const browser = ["Firefox", "SamsungBrowser", "Edg", "Chrome", "Safari"].find((name) => agent.includes(name));
  return [system, browser === "Edg" ? "Edge" : browser].filter(Boolean).join(", ") || "Browser";
}

export function download(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  // The browser may still be reading it for some time.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

/** Keeps the screen on, because recording stops when it locks. Returns a function that releases the wake lock. */
export function keepAwake(): () => void {
  let lock: Promise<{ release(): Promise<void> } | undefined> | undefined;
  // The browser releases the lock whenever the app is hidden.
  const request = (): void => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    void lock?.then((held) => held?.release());
  };
}
