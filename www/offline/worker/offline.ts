// The service worker: keeps one build's files, and answers from them.

declare const self: ServiceWorkerGlobalScope;
/** `vite.config.ts` puts it in front of this script. */
declare const BUILD: { id: string; files: string[]; clangScripts: string[] };

/** Several copies of the page may share a host. */
const PREFIX = `stepopt ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.id;
/** The page itself keeps clang here, from the first compile on and through updates: see `www/clang/store.ts`. */
const CLANG_CACHE = `stepopt-clang ${self.registration.scope}`;

async function install(): Promise<void> {
  // The other files have their content's hash in their names.
  const page = new Request("./", { cache: "no-cache" });
  // Whoever has clang needs this build's script for it, to go on compiling offline.
  const clangScripts = (await caches.has(CLANG_CACHE)) ? BUILD.clangScripts : [];
  await (await caches.open(CACHE)).addAll([page, ...BUILD.files, ...clangScripts]);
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
  // A browser may end a service worker in the middle of a download as long as clang's.
  const isClang = event.request.url.endsWith(".wasm.gz");
  if (event.request.method === "GET" && !isClang) event.respondWith(answer(event.request));
});

export {};
