// One worker, for as long as it lives.

import { type Remote, wrap } from "comlink";
import { messageOf } from "../../package/message.ts";
import wasmAddress from "./wasm/stepopt_bg.wasm?url";
import type { EngineWorker } from "./worker.ts";

/** A call that takes longer than this is taken for a hang. */
const PATIENCE_SECONDS = 30;

/** The worker is gone. Any other error from a call is the engine's considered answer. */
export class EngineDied extends Error {}

export type RemoteWorker = Remote<EngineWorker>;

let compiled: Promise<WebAssembly.Module> | undefined;

/** Once for all workers, so that a new one starts at once. */
function compile(): Promise<WebAssembly.Module> {
  compiled ??= fetch(wasmAddress)
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  compiled.catch(() => (compiled = undefined));
  return compiled;
}

export class Connection {
  isAlive = true;
  /** Why it died, unless it was closed on purpose. */
  fault: string | undefined;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly remote = wrap<EngineWorker>(this.worker);
  private readonly waiting = new Set<(death: EngineDied) => void>();
  private readonly started: Promise<void>;

  constructor() {
    this.worker.addEventListener("error", (event) => this.end(event.message || "its worker did not load"));
    // The download is not timed: a slow network is no hang.
    this.started = this.unlessDead(
      compile()
        .then((module) => this.remote.start(module))
        .catch((error: unknown) => {
          throw this.end(messageOf(error));
        }),
    );
  }

  async call<T>(ask: (worker: RemoteWorker) => Promise<T>): Promise<T> {
    await this.started;
    const timer = setTimeout(
      () => this.end(`it gave no answer in ${PATIENCE_SECONDS} seconds`),
      PATIENCE_SECONDS * 1000,
    );
    try {
      return await this.unlessDead(ask(this.remote));
    } catch (error) {
      throw isCrash(error) ? this.end(messageOf(error)) : error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A dead worker answers nothing, so whoever waits for it must be told. */
  private unlessDead<T>(answer: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      answer
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject))
        .catch(reject);
    });
  }

  private end(cause: string): EngineDied {
    this.fault = `The engine stopped: ${cause}.`;
    return this.close();
  }

  close(): EngineDied {
    const death = new EngineDied(this.fault ?? "The engine was restarted.");
    this.isAlive = false;
    this.worker.terminate();
    for (const reject of this.waiting) reject(death);
    return death;
  }
}

/** After a trap or a stack overflow, the module's memory cannot be trusted. */
function isCrash(error: unknown): boolean {
  return error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name);
}
