// One worker for clang, for as long as it lives.

import { wrap } from "comlink";
import { ClangUnavailable } from "./module.ts";
import { storeWorker, workerAddress } from "./store.ts";
import type { Compiled, Level } from "./types.ts";
import type { ClangWorker } from "./worker.ts";

export class Thread {
  private readonly worker = new Worker(workerAddress, { type: "module" });
  private readonly remote = wrap<ClangWorker>(this.worker);

  static async start(): Promise<Thread> {
    const thread = new Thread();
    await new Promise((resolve, reject) => {
      thread.worker.addEventListener("error", () => {
        thread.end();
        reject(
          new ClangUnavailable("clang could not be started. Check your connection, or reload the page."),
        );
      });
      thread.remote.ready().then(resolve, reject);
    });
    // Only now is it known that the server sends the right script.
    await storeWorker();
    return thread;
  }

  translate(module: WebAssembly.Module, text: string, level?: Level): Promise<Compiled> {
    return this.remote.translate(module, text, level).catch((cause: unknown) => {
      throw new ClangUnavailable("clang could not be started. The browser may be short of memory.", {
        cause,
      });
    });
  }

  end(): void {
    this.worker.terminate();
  }
}
