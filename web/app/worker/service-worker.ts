// Lets the app start offline, sends the outbox in the background, and shows push notifications.

import { sendWaiting } from "../outbox/sender";
import { peekSetting } from "../storage/database";
import { fileOf, languages, preferredLanguage } from "../text/languages";
import { serveUnsentVideo, unsentVideoPath } from "./unsent-videos";

/** The release's version and files. The server prepends them, so that the script changes whenever any file does. */
declare const release: { version: string; files: string[] };

interface WorkerEvent {
  request: Request;
  data?: { json(): { title: string; body: string; url: string } };
  notification: Notification;
  waitUntil(work: Promise<unknown>): void;
  addRoutes?(rule: { condition: { urlPattern: string }; source: "network" }): Promise<void>;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; openWindow(url: string): Promise<unknown> };
};
const cacheName = `trigpoint-app-${release.version}`;
const languageFiles = languages.map(fileOf);
const languageWaitMilliseconds = 3000;

const cached = (path: string): Promise<Response | undefined> => caches.match(path, { cacheName, ignoreVary: true });

// A release is cached whole, in one language, or not at all. It activates when the app closes or the user taps Update.
worker.addEventListener("install", (event) => event.waitUntil(install()));
// The API bypasses the worker where the browser allows. Chromium keeps the body of every request that it has shown to
// an idle worker, and so would hold a whole video in memory by the end of its upload.
worker.addEventListener("install", (event) => {
  event.addRoutes?.({ condition: { urlPattern: "/api/*" }, source: "network" }).catch(() => undefined);
});
worker.addEventListener("message", () => void worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin) return;
  if (/^\/projects\/[^/]+\/app\.webmanifest$/.test(pathname)) return event.respondWith(projectManifest(pathname));
  if (pathname.startsWith(unsentVideoPath)) return event.respondWith(serveUnsentVideo(event.request));
  if (!release.files.includes(pathname)) return;
  const load = (): Promise<Response> =>
    languageFiles.includes(pathname) ? newLanguage(pathname, event) : fetch(event.request);
  event.respondWith(cached(pathname).then((hit) => hit ?? load()));
});

worker.addEventListener("sync", (event) =>
  // A rejection asks the browser to try again later.
  event.waitUntil(sendWaiting().then((hasPending) => hasPending && Promise.reject(new Error("Some reports are left")))),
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
  const noted = await peekSetting("language").catch(() => undefined);
  const language = languages.find((code) => code === noted) ?? preferredLanguage();
  const paths = release.files.filter((path) => path === fileOf(language) || !languageFiles.includes(path));
  const responses = await Promise.all(paths.map(async (path) => [path, await fetchOfRelease(path)] as const));
  const cache = await caches.open(cacheName);
  await Promise.all(responses.map(([path, response]) => cache.put(path, response)));
}

/** Fetches a file and checks its release, so that neither a Wi-Fi login page nor another release's file is cached. */
async function fetchOfRelease(path: string): Promise<Response> {
  // Try the HTTP cache first, because the page has just loaded most of these files.
  for (const cache of ["force-cache", "no-cache"] as const) {
    const response = await fetch(path, { cache });
    if (response.ok && response.headers.get("Trigpoint-Release") === release.version) return response;
  }
  throw new Error(`${path} is not of this release`);
}

/** Fetches and caches a new language after the phone's has changed. Until that works, it serves a cached language. */
async function newLanguage(path: string, event: WorkerEvent): Promise<Response> {
  const cache = await caches.open(cacheName);
  const storing = fetchOfRelease(path)
    .then((response) => cache.put(path, response))
    .catch(() => undefined);
  event.waitUntil(storing);
  await Promise.race([storing, new Promise((resolve) => setTimeout(resolve, languageWaitMilliseconds))]);
  const hits = await Promise.all([path, ...languageFiles].map(cached));
  return hits.find(Boolean) ?? fetch(event.request);
}

/** Fetches a public project's manifest. With no network, it serves the last copy or else the plain manifest. */
async function projectManifest(path: string): Promise<Response> {
  try {
    const response = await fetch(path);
    if (response.headers.get("Content-Type")?.startsWith("application/manifest+json"))
      await (await caches.open(cacheName)).put(path, response.clone());
    return response;
  } catch {
    return (await cached(path)) ?? (await cached("/app/manifest.webmanifest")) ?? Response.error();
  }
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith("trigpoint-app-") && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}
