// A second engine, for all but the picture on screen, so that stepping and typing never wait.
// The engine is deterministic, so both workers give the same things the same ids.

import { Client } from "./client.ts";

const client = new Client();

let lastCall: Promise<unknown> = Promise.resolve();

/** Calls about different programs must not overlap, so each waits for the one before. */
const ask: Client["ask"] = (program, name, ...args) => {
  const answer = lastCall.then(() => client.ask(program, name, ...args));
  lastCall = answer.catch(() => undefined);
  return answer;
};

export const laboratory = { call: client.call, ask };
