// The page's side of the engine. Callers need not know which worker they talk to, or what it holds.

import { Client } from "./client.ts";
import type {
  AlignmentRequest,
  Drawing,
  Link,
  Program,
  SceneRequest,
  Stage,
  StepAnchor,
  View,
} from "./types.ts";

const { call, run, callAbout } = new Client();

/** The calls that take a program must not overlap. */
export const engine = {
  catalog: () => call((calls) => calls.catalog()),
  readLesson: (file: string) => call((calls) => calls.readLesson(file)),
  decodeFile: (bytes: Uint8Array) => call((calls) => calls.decodeFile(bytes)),
  chooseDump: (source: string, dump: number) => call((calls) => calls.chooseDump(source, dump)),
  encodeLink: (link: Link) => call((calls) => calls.encodeLink(link)),
  decodeLink: (fragment: string) => call((calls) => calls.decodeLink(fragment)),
  optCommand: (stages: Stage[]) => call((calls) => calls.optCommand(stages)),
  run,
  findStep: (program: Program, anchor: StepAnchor) => callAbout(program, (calls) => calls.findStep(anchor)),
  align: (program: Program, request: AlignmentRequest) =>
    callAbout<Drawing>(program, (calls) => calls.align(request)),
  draw: async (program: Program, view: View, request: SceneRequest) =>
    JSON.parse(await callAbout(program, (calls) => calls.drawAsJson(view, request))) as Drawing,
};
