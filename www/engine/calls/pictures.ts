import type { AlignmentRequest, Drawing, Link, Program, SceneRequest, StepAnchor, View } from "../types.ts";
import { catalog, chooseDump, decodeFile, decodeLink, encodeLink } from "../wasm/stepopt.js";
import { playground } from "./playground.ts";

function draw(view: View, request: SceneRequest): Drawing {
  switch (view) {
    case "graph":
      return { view, scene: playground.scene(request) };
    case "sides":
      return { view, sides: playground.sides(request) };
    case "text":
      return { view, diff: playground.textDiff(request) };
  }
}

export const pictureCalls = {
  catalog,
  chooseDump,
  decodeFile,
  encodeLink: (link: Link) => encodeLink(link),
  decodeLink,
  run: ({ source, stages }: Program) => playground.run(source, stages),
  findStep: (anchor: StepAnchor) => playground.findStep(anchor),
  search: (step: number, query: string, near: string) => playground.search(step, query, near),
  align: (request: AlignmentRequest): Drawing => ({ view: "aligned", table: playground.alignment(request) }),
  draw,
  /** The page parses a large picture several times as fast as it receives the objects. */
  drawAsJson: (view: View, request: SceneRequest) => JSON.stringify(draw(view, request)),
};
