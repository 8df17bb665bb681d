// Starts the service worker, and lets the user choose the moment of an update.

import { signal } from "@preact/signals";

export const isUpdateReady = signal(false);

let registration: ServiceWorkerRegistration | undefined;

export async function workOffline(): Promise<void> {
  // Without TLS there is no service worker, and the page works online as before.
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  registration = await navigator.serviceWorker.register("./offline.js").catch(() => undefined);
  const look = (): void => {
    isUpdateReady.value = Boolean(registration?.waiting && registration.active);
  };
  const follow = (): void => registration?.installing?.addEventListener("statechange", look);
  registration?.addEventListener("updatefound", follow);
  follow();
  look();
}

/** A reload finds the text in the browser's history. */
export function update(): void {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  if (registration?.waiting) registration.waiting.postMessage("take over");
  else location.reload();
}

const keptFolders = new Set<string>();

/** Has the files of a part that not every visit fetches kept too, now that the user has come to need it. */
export function keepForOffline(folder: "tasks" | "sandbox"): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator) || keptFolders.has(folder)) return;
  keptFolders.add(folder);
  void navigator.serviceWorker.ready.then(({ active }) => active?.postMessage({ keep: folder }));
}
