// Keeps clang's two files in Cache Storage, for use offline.
//
// That storage may be missing, forbidden or full. clang then works online all the same, so its errors are ignored.

import { path } from "virtual:clang";
import workerPath from "./worker.ts?worker&url";

export const moduleAddress = new URL(path, document.baseURI).href;
export const workerAddress = new URL(workerPath, document.baseURI).href;

/** The service worker knows this name too. Several copies of the page may share a host. */
const CACHE = `stepopt-clang ${new URL("./", document.baseURI).href}`;

async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

export function storedModule(): Promise<Blob | undefined> {
  return withCache(async (cache) => (await cache.match(moduleAddress))?.blob());
}

/** Older versions go first, to make room. */
export function storeModule(file: Blob): Promise<void> {
  return withCache(async (cache) => {
    for (const request of await cache.keys()) if (request.url !== workerAddress) await cache.delete(request);
    await cache.put(moduleAddress, new Response(file));
  });
}

/** The service worker answers from here when a worker is started offline. */
export function storeWorker(): Promise<void> {
  return withCache(async (cache) => {
    if (await cache.match(workerAddress)) return;
    await cache.add(workerAddress);
    for (const request of await cache.keys())
      if (![moduleAddress, workerAddress].includes(request.url)) await cache.delete(request);
  });
}
