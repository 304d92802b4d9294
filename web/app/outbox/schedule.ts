import { Observable } from "../observable";
import { sendWaiting } from "./sender";

export const isOnline = new Observable(navigator.onLine);

const firstDelay = 2000;
const longestDelay = 60_000;
let delay = firstDelay;
let timer: number | undefined;
let isRunning = false;
let isWanted = false;

/** Sends the outbox now, and retries with backoff until it is empty. */
export function sendSoon(): void {
  delay = firstDelay;
  void run();
  // With Background Sync, the browser continues after the app is closed.
  navigator.serviceWorker?.ready.then(({ sync }) => sync?.register("outbox")).catch(() => undefined);
}

async function run(): Promise<void> {
  isWanted = true;
  if (isRunning) return;
  clearTimeout(timer);
  isRunning = true;
  let hasPending = false;
  while (isWanted) {
    isWanted = false;
    hasPending = await sendWaiting().catch(() => true);
  }
  isRunning = false;
  if (!hasPending) return;
  // Jittered, so that phones which lost the server together do not return together.
  timer = setTimeout(run, delay * (0.5 + Math.random() / 2));
  delay = Math.min(delay * 2, longestDelay);
}

export function watchNetwork(onReturn: () => Promise<void>): void {
  const check = (): void => {
    isOnline.set(navigator.onLine);
    if (!navigator.onLine || document.hidden) return;
    delay = firstDelay;
    void run();
    void onReturn().then(run);
  };
  for (const type of ["online", "offline"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", check);
  check();
}
