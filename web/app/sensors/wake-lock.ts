import { Observable } from "../observable";

/** Whether the screen is being kept on. WebKit keeps it on only after a tap in this page, so not after a reload. */
export const wakeLock = new Observable<"unwanted" | "held" | "needsTap" | "refused">("unwanted");

let lock: Promise<{ release(): Promise<void> } | undefined> | undefined;
let users = 0;

/** Keeps the screen on, because recording stops when it locks, until the returned function is called. */
export function keepAwake(): () => void {
  // The browser releases the lock whenever the app is hidden.
  const renew = (): void => {
    if (!document.hidden) request("needsTap");
  };
  users += 1;
  renew();
  document.addEventListener("visibilitychange", renew);
  return () => {
    document.removeEventListener("visibilitychange", renew);
    users -= 1;
    if (users > 0) return;
    release();
    wakeLock.set("unwanted");
  };
}

/** Asks for the lock again. Call it from a tap. */
export const requestWakeLock = (): void => request("refused");

function request(onFailure: "needsTap" | "refused"): void {
  release();
  const own = navigator.wakeLock?.request("screen").catch(() => undefined);
  lock = own;
  if (own) void own.then((held) => lock === own && wakeLock.set(held ? "held" : onFailure));
  else wakeLock.set("refused");
}

function release(): void {
  void lock?.then((held) => held?.release());
  lock = undefined;
}
