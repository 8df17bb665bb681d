// A worker that is started when it is first needed, and replaced when it dies or an edit overtakes it.

import { signal } from "@preact/signals";
import { type Answer, type Functions, type GraderCalls, type Methods, parsed } from "./calls.ts";
import { Connection, EngineDied, type RemoteWorker } from "./connection.ts";
import type { Outcome, Program } from "./types.ts";

/** After an edit, a job has this long to end by itself, which is cheaper than a new worker. */
const GRACE_MILLISECONDS = 250;

/** Why the last worker that has been replaced died. */
export const lastFault = signal<{ cause: string } | null>(null);

export class Cancelled extends Error {}

const jobs = new Set<{ client: Client; program: Program; cancel: () => void }>();

/** A job cannot be interrupted, so its worker is ended. */
export function cancelStaleJobs(current: Program): void {
  for (const job of jobs)
    if (job.program !== current) setTimeout(() => jobs.has(job) && job.cancel(), GRACE_MILLISECONDS);
}

export class Client {
  private connection: Connection | undefined;
  /** The program whose run the worker holds. */
  private loaded: Program | undefined;

  /** Waits until the engine has been downloaded and can answer. */
  start = (): Promise<void> => this.send(() => Promise.resolve());

  /** Makes a call that needs no run. */
  call = <Name extends keyof Functions>(
    name: Name,
    ...args: Parameters<Functions[Name]>
  ): Answer<Functions[Name]> =>
    this.send((worker) => worker.callFunction(name, args).then(parsed)) as Answer<Functions[Name]>;

  /** Makes a call about a task. */
  grade = <Name extends keyof GraderCalls>(
    name: Name,
    ...args: Parameters<GraderCalls[Name]>
  ): ReturnType<GraderCalls[Name]> =>
    this.send((worker) => worker.callGrader(name, args)) as ReturnType<GraderCalls[Name]>;

  /** Runs the program, and keeps the run if it succeeds. */
  run = (program: Program): Promise<Outcome> => this.job(program, (worker) => this.load(worker, program));

  /** Makes a call about the program's run. The program is run first if the worker holds another. */
  ask = <Name extends Exclude<keyof Methods, "run">>(
    program: Program,
    name: Name,
    ...args: Parameters<Methods[Name]>
  ): Answer<Methods[Name]> =>
    this.job(program, async (worker) => {
      if (this.loaded !== program) await this.load(worker, program);
      return parsed(await worker.callMethod(name, args));
    }) as Answer<Methods[Name]>;

  /** Makes a call that needs no run, but leaves something in the worker for the next. */
  tell = <Name extends "beginLog" | "continueLog">(
    name: Name,
    ...args: Parameters<Methods[Name]>
  ): Answer<Methods[Name]> =>
    this.send((worker) => worker.callMethod(name, args), 0) as Answer<Methods[Name]>;

  /** Ends the worker, and so frees its memory. */
  close(): void {
    this.connection?.close();
  }

  /** Ends the worker, if it is at a job. */
  cancelJobs(): void {
    for (const job of jobs) if (job.client === this) job.cancel();
  }

  /** The call is tried once more, in case another call killed the worker. */
  private async send<T>(ask: (worker: RemoteWorker) => Promise<T>, triesLeft = 1): Promise<T> {
    if (!this.connection?.isAlive) {
      if (this.connection?.fault) lastFault.value = { cause: this.connection.fault };
      this.connection = new Connection();
      this.loaded = undefined;
    }
    try {
      return await this.connection.call(ask);
    } catch (error) {
      if (error instanceof EngineDied && triesLeft > 0) return this.send(ask, triesLeft - 1);
      throw error;
    }
  }

  private async load(worker: RemoteWorker, program: Program): Promise<Outcome> {
    const outcome = parsed(await worker.run(program)) as Outcome;
    if (outcome.outline) this.loaded = program;
    return outcome;
  }

  /** A call that an edit makes pointless. */
  private job<T>(program: Program, ask: (worker: RemoteWorker) => Promise<T>): Promise<T> {
    let isCancelled = false;
    const job = {
      client: this,
      program,
      cancel: (): void => {
        isCancelled = true;
        this.connection?.close();
      },
    };
    jobs.add(job);
    return this.send((worker) =>
      isCancelled ? Promise.reject(new Cancelled("An edit has cancelled it.")) : ask(worker),
    ).finally(() => jobs.delete(job));
  }
}
