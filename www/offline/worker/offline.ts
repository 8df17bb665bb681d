// The service worker: keeps one build's files, and answers from them.

declare const self: ServiceWorkerGlobalScope;
/** `vite.config.ts` puts it in front of this script. */
declare const BUILD: { id: string; files: string[] };

/** Several copies of the page may share a host. */
const PREFIX = `stepopt ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.id;

async function install(): Promise<void> {
  // The other files have their content's hash in their names.
  const page = new Request("./", { cache: "no-cache" });
  await (await caches.open(CACHE)).addAll([page, ...BUILD.files]);
}

/** The build before this one stays, for tabs that still run it. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const cacheName = address === self.registration.scope ? CACHE : undefined;
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => void self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

export {};
