// A worker that is started when it is first needed, and replaced when it dies.

import { type Calls, Connection, EngineDied } from "./connection.ts";
import type { Outcome, Program } from "./types.ts";

export class Client {
  private connection: Connection | undefined;
  /** The program whose run the worker holds. */
  private loaded: Program | undefined;

  /** The call is tried once more, in case another call killed the worker. */
  call = async <T>(ask: (calls: Calls) => Promise<T>, triesLeft = 1): Promise<T> => {
    if (!this.connection?.isAlive) {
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

  load = async (calls: Calls, program: Program): Promise<Outcome> => {
    const outcome = await calls.run(program);
    if (outcome.outline) this.loaded = program;
    return outcome;
  };

  callAbout = <T>(program: Program, ask: (calls: Calls) => Promise<T>): Promise<T> =>
    this.call(async (calls) => {
      if (this.loaded !== program) await this.load(calls, program);
      return ask(calls);
    });
}
