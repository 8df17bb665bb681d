// The browser's local storage, which may be full or forbidden. Every record carries the format's version.

import { isEmbedded } from "./mode.ts";

const PREFIX = "stepopt.";
const VERSION = 1;
const HANDED_OVER = `${PREFIX}handed-over`;

function attempt<T>(use: (storage: Storage) => T, storage = () => localStorage): T | undefined {
  try {
    return isEmbedded ? undefined : use(storage());
  } catch {
    return undefined;
  }
}

/** A record that is damaged, or of another version, reads as absent and is left as it is. */
export function readRecord(key: string): object | undefined {
  const record = attempt(
    (storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null") as { version?: unknown } | null,
  );
  return record?.version === VERSION ? record : undefined;
}

/** Says whether there was room. */
export function writeRecord(key: string, record: object): boolean {
  const written = attempt((storage) => {
    storage.setItem(PREFIX + key, JSON.stringify({ ...record, version: VERSION }));
    return true;
  });
  return written ?? false;
}

export function removeRecord(key: string): void {
  attempt((storage) => storage.removeItem(PREFIX + key));
}

export function recordKeys(start: string): string[] {
  const keys = attempt((storage) => Object.keys(storage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/** Leaves a record for the next page of this tab alone. */
export function handOver(record: object): void {
  attempt(
    (storage) => storage.setItem(HANDED_OVER, JSON.stringify(record)),
    () => sessionStorage,
  );
}

/** Gives what the tab's last page has handed over, once. */
export function takeOver(): unknown {
  const take = (storage: Storage): unknown => {
    const text = storage.getItem(HANDED_OVER);
    storage.removeItem(HANDED_OVER);
    return JSON.parse(text ?? "null");
  };
  return attempt(take, () => sessionStorage);
}

/** Unique among this browser's tabs. `crypto.randomUUID` is missing where a page is served without TLS. */
export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function newestFirst<T extends { savedAt: number }>(records: T[]): T[] {
  return records.toSorted((a, b) => b.savedAt - a.savedAt);
}

/** Calls `load` now, and whenever another tab may have written. */
export function followStorage(load: () => void): void {
  addEventListener("storage", load);
  // A page that the browser has kept frozen for Back has heard of no writes.
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}
