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
