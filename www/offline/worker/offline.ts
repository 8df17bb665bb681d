// The service worker: keeps one build's files, and answers from them.

declare const self: ServiceWorkerGlobalScope;
/** `vite.config.ts` puts it in front of this script. */
declare const BUILD: {
  id: string;
  files: string[];
  clangScripts: string[];
  onDemand: Record<string, string[]>;
};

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
  for (const folder of Object.keys(BUILD.onDemand))
    if (await caches.match(`./${folder}/kept`)) await keep(folder);
}

/** Keeps a folder that only some visits need, with a mark by which the next build knows to do the same. */
async function keep(folder: string): Promise<void> {
  const cache = await caches.open(CACHE);
  if (await cache.match(`./${folder}/kept`)) return;
  await cache.addAll(BUILD.onDemand[folder] ?? []);
  await cache.put(`./${folder}/kept`, new Response());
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
self.addEventListener("message", (event) => {
  const { keep: folder } = Object(event.data) as { keep?: string };
  event.waitUntil(folder === undefined ? self.skipWaiting() : keep(folder));
});
self.addEventListener("fetch", (event) => {
  // A browser may end a service worker in the middle of a download as long as clang's.
  const isClang = event.request.url.endsWith(".wasm.gz");
  if (event.request.method === "GET" && !isClang) event.respondWith(answer(event.request));
});

export {};
