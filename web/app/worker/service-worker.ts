// Makes the app start with no network, sends the outbox after it has been put away, and shows pushed notifications.
import { sendWaiting } from "../outbox/sender";

/** The server puts this in front of the script, so the script changes whenever any file of the app does. */
declare const release: { version: string; files: string[] };

interface WorkerEvent {
  request: Request;
  data?: { json(): { title: string; body: string; url: string } };
  notification: Notification;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; openWindow(url: string): Promise<unknown> };
};
const cacheName = `trigpoint-app-${release.version}`;

// All of a release or none of it. It then waits until the app is closed, or its user asks for it.
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("message", () => void worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin || !release.files.includes(pathname)) return;
  event.respondWith(caches.match(pathname, { cacheName, ignoreVary: true }).then((hit) => hit ?? fetch(event.request)));
});

worker.addEventListener("sync", (event) =>
  // A rejection asks the browser to try again later.
  event.waitUntil(sendWaiting().then((isAnyLeft) => isAnyLeft && Promise.reject(new Error("Some reports are left")))),
);

worker.addEventListener("push", (event) => {
  const { title = "", body, url } = event.data?.json() ?? {};
  event.waitUntil(worker.registration.showNotification(title, { body, data: url, icon: "/app/icon-192.png" }));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data ?? "/app/"));
});

async function install(): Promise<void> {
  const responses = await Promise.all(
    release.files.map(async (path) => {
      const response = await fetch(path, { cache: "no-cache" });
      // Neither a Wi-Fi login page nor a file of another release gets into the cache.
      if (response.headers.get("Trigpoint-Release") !== release.version)
        throw new Error(`${path} is not of this release`);
      return [path, response] as const;
    }),
  );
  const cache = await caches.open(cacheName);
  await Promise.all(responses.map(([path, response]) => cache.put(path, response)));
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith("trigpoint-app-") && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}
