// Gets clang's WebAssembly module, from the browser's store or else over the network.

import { signal } from "@preact/signals";
import { packedBytes, unpackedBytes } from "virtual:clang";
import { moduleAddress, storedModule, storeModule } from "./store.ts";

/** A download that brings nothing for this long is given up, so that it can be tried again. */
const STALL_SECONDS = 30;
const FIRST_BYTE_OF_GZIP = 0x1f;

/** clang could not be fetched or started. The message is for the user, and a later compile tries again. */
export class ClangUnavailable extends Error {}

export const progress = signal<{ loadedBytes: number; totalBytes: number } | null>(null);

async function receive(body: ReadableStream<Uint8Array<ArrayBuffer>>, onData: () => void): Promise<Blob> {
  const reader = body.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    onData();
    chunks.push(next.value);
    received += next.value.length;
    // Where a host sends the file with `Content-Encoding: gzip`, the browser has already unpacked it.
    const expected = chunks[0]?.[0] === FIRST_BYTE_OF_GZIP ? packedBytes : unpackedBytes;
    const loadedBytes = Math.round(Math.min(received / expected, 1) * packedBytes);
    progress.value = { loadedBytes, totalBytes: packedBytes };
  }
  return new Blob(chunks);
}

async function download(): Promise<Blob> {
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAnew = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
  };
  progress.value = { loadedBytes: 0, totalBytes: packedBytes };
  try {
    waitAnew();
    // The browser's own cache would keep a second copy, or a wrong answer.
    const { ok, body, headers } = await fetch(moduleAddress, { signal: stall.signal, cache: "no-store" });
    // Some hosts answer with a page for any file that they lack.
    if (!ok || !body || headers.get("Content-Type")?.startsWith("text/html"))
      throw new ClangUnavailable("clang could not be downloaded, since this site's server did not send it.");
    const file = await receive(body, waitAnew);
    if (file.size !== packedBytes && file.size !== unpackedBytes)
      throw new ClangUnavailable("clang could not be downloaded, since only a part of it arrived.");
    return file;
  } catch (cause) {
    if (cause instanceof ClangUnavailable) throw cause;
    throw new ClangUnavailable("clang could not be downloaded. Check your connection.", { cause });
  } finally {
    clearTimeout(timer);
    progress.value = null;
  }
}

async function unpack(file: Blob): Promise<WebAssembly.Module> {
  try {
    const isPacked = file.size === packedBytes;
    const bytes = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
    const headers = { "Content-Type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(bytes, { headers }));
  } catch (cause) {
    const message = "clang could not be started: its file is damaged, or this browser cannot run it.";
    throw new ClangUnavailable(message, { cause });
  }
}

async function load(): Promise<WebAssembly.Module> {
  const stored = await storedModule();
  // A stored copy that is damaged is replaced.
  const known = stored && (await unpack(stored).catch(() => undefined));
  if (known) return known;
  const file = await download();
  const module = await unpack(file);
  await storeModule(file);
  return module;
}

let loaded: Promise<WebAssembly.Module> | undefined;

/** Once for all workers. It goes on when the compile that asked for it is aborted. */
export function clangModule(): Promise<WebAssembly.Module> {
  loaded ??= load().catch((error: unknown) => {
    loaded = undefined;
    throw error;
  });
  return loaded;
}
