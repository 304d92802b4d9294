import { Observable } from "../observable";
import { readSetting, writeQuietly } from "../storage/database";
import { preferredLanguage } from "../text/languages";

/** A newer release that is cached and ready to take over. */
export const update = new Observable<ServiceWorker | undefined>(undefined);
export const worksOffline = new Observable(false);

export async function registerWorker(): Promise<void> {
  const workers = navigator.serviceWorker;
  void workers.ready.then(() => worksOffline.set(true));
  await storeLanguage().catch(() => undefined);
  const registration = await workers.register("/app/service-worker.js");
  const look = (): void => update.set((workers.controller && registration.waiting) ?? undefined);
  registration.addEventListener("updatefound", () => registration.installing?.addEventListener("statechange", look));
  registration.installing?.addEventListener("statechange", look);
  look();
  // An installed app is seldom closed, so it looks for a release whenever it is opened again.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => undefined));
}

/** Stores the page's language for the service worker, which can install a release while no page is open. */
async function storeLanguage(): Promise<void> {
  const language = preferredLanguage();
  if (language !== (await readSetting("language")))
    await writeQuietly(async ({ settings }) => settings.put(language, "language"));
}

/** Activates a waiting release and reloads. Call it only on the user's request, because a reload could lose a photo. */
export function applyUpdate(waiting: ServiceWorker): void {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}
