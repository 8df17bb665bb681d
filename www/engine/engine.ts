// The page's side of the engine. Callers need not know which worker they talk to, or what it holds.

import { type Calls, Connection, EngineDied } from "./connection.ts";
import type {
  AlignmentRequest,
  Drawing,
  Link,
  Outcome,
  Program,
  SceneRequest,
  StepAnchor,
  View,
} from "./types.ts";

let connection = new Connection();

/** The program whose run the worker holds. */
let loaded: Program | undefined;

/** A worker that dies is replaced. The call is tried once more, in case another call killed it. */
async function call<T>(ask: (calls: Calls) => Promise<T>, triesLeft = 1): Promise<T> {
  if (!connection.isAlive) {
    connection = new Connection();
    loaded = undefined;
  }
  try {
    return await connection.call(ask);
  } catch (error) {
    if (error instanceof EngineDied && triesLeft > 0) return call(ask, triesLeft - 1);
    throw error;
  }
}

async function load(calls: Calls, program: Program): Promise<Outcome> {
  const outcome = await calls.run(program);
  if (outcome.outline) loaded = program;
  return outcome;
}

function callAbout<T>(program: Program, ask: (calls: Calls) => Promise<T>): Promise<T> {
  return call(async (calls) => {
    if (loaded !== program) await load(calls, program);
    return ask(calls);
  });
}

/** The calls that take a program must not overlap. */
export const engine = {
  catalog: () => call((calls) => calls.catalog()),
  readLesson: (file: string) => call((calls) => calls.readLesson(file)),
  encodeLink: (link: Link) => call((calls) => calls.encodeLink(link)),
  decodeLink: (fragment: string) => call((calls) => calls.decodeLink(fragment)),
  run: (program: Program) => call((calls) => load(calls, program)),
  findStep: (program: Program, anchor: StepAnchor) => callAbout(program, (calls) => calls.findStep(anchor)),
  align: (program: Program, request: AlignmentRequest) =>
    callAbout<Drawing>(program, (calls) => calls.align(request)),
  draw: (program: Program, view: View, request: SceneRequest) =>
    callAbout<Drawing>(program, (calls) => calls.draw(view, request)),
};
