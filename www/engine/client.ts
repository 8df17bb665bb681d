// A worker that is started when it is first needed, and replaced when it dies or an edit overtakes it.

import { signal } from "@preact/signals";
import { type Calls, Connection, EngineDied } from "./connection.ts";
import type { Outcome, Program } from "./types.ts";

/** After an edit, a job has this long to end by itself, which is cheaper than a new worker. */
const GRACE_MILLISECONDS = 250;

/** Why the last worker that has been replaced died. */
export const lastFault = signal<{ cause: string } | null>(null);

export class Cancelled extends Error {}

const jobs = new Set<{ program: Program; cancel: () => void }>();

/** A job cannot be interrupted, so its worker is ended. */
export function cancelStaleJobs(current: Program): void {
  for (const job of jobs)
    if (job.program !== current) setTimeout(() => jobs.has(job) && job.cancel(), GRACE_MILLISECONDS);
}

export class Client {
  private connection: Connection | undefined;
  /** The program whose run the worker holds. */
  private loaded: Program | undefined;

  /** The call is tried once more, in case another call killed the worker. */
  call = async <T>(ask: (calls: Calls) => Promise<T>, triesLeft = 1): Promise<T> => {
    if (!this.connection?.isAlive) {
      if (this.connection?.fault) lastFault.value = { cause: this.connection.fault };
      this.connection = new Connection();
      this.loaded = undefined;
    }
    try {
      return await this.connection.call(ask);
    } catch (error) {
      if (error instanceof EngineDied && triesLeft > 0) return this.call(ask, triesLeft - 1);
      throw error;
    }
  };

  run = (program: Program): Promise<Outcome> => this.job(program, (calls) => this.load(calls, program));

  callAbout = <T>(program: Program, ask: (calls: Calls) => Promise<T>): Promise<T> =>
    this.job(program, async (calls) => {
      if (this.loaded !== program) await this.load(calls, program);
      return ask(calls);
    });

  private async load(calls: Calls, program: Program): Promise<Outcome> {
    const outcome = await calls.run(program);
    if (outcome.outline) this.loaded = program;
    return outcome;
  }

  /** A call that an edit makes pointless. */
  private job<T>(program: Program, ask: (calls: Calls) => Promise<T>): Promise<T> {
    let isCancelled = false;
    const job = {
      program,
      cancel: (): void => {
        isCancelled = true;
        this.connection?.close();
      },
    };
    jobs.add(job);
    return this.call((calls) =>
      isCancelled ? Promise.reject(new Cancelled("An edit has cancelled it.")) : ask(calls),
    ).finally(() => jobs.delete(job));
  }
}
