// Groups the timeline's stops under the names of their passes.

import type { Outline } from "../engine/types.ts";
import type { Stop } from "../state/stops.ts";

/** Passes that take more turns than this, as on many functions, get one segment each. */
const MOST_SEGMENTS = 12;

export interface Segment {
  name: string;
  /** The pass's place in the pipeline. The input, a preparation and the result have none. */
  stage: number | null;
  stops: Stop[];
  /** The size of the module after each step, if the segment is all of a long run. */
  sizes?: number[];
}

/** A long run has one rail between its input and its result. */
export function segmentsOfLongRun(stops: Stop[], sizes: number[]): Segment[] {
  const segments = [
    { name: "input", stage: null, stops: stops.slice(0, 1) },
    { name: "", stage: 0, stops: stops.slice(1).filter(({ summary }) => summary !== "result"), sizes },
    { name: "result", stage: null, stops: stops.filter(({ summary }) => summary === "result") },
  ];
  return segments.filter((segment) => segment.stops.length > 0);
}

export function segmentsOf(stops: Stop[], stages: Outline["stages"]): Segment[] {
  const nameOf = ({ stage, summary }: Stop): string =>
    stage === null
      ? { none: "input", preparation: "prepare", result: "result" }[summary ?? "none"]
      : (stages[stage]?.pass ?? "");
  const grouped = (candidatesIn: (segments: Segment[]) => Segment[]): Segment[] => {
    const segments: Segment[] = [];
    for (const stop of stops) {
      const name = nameOf(stop);
      const own = candidatesIn(segments).find((it) => it.name === name && it.stage === stop.stage);
      if (own) own.stops.push(stop);
      else segments.push({ name, stage: stop.stage, stops: [stop] });
    }
    return segments;
  };
  // In the order of time, Next always moves to the right.
  const inTurns = grouped((segments) => segments.slice(-1));
  return withIdlePasses(inTurns.length <= MOST_SEGMENTS ? inTurns : grouped((segments) => segments), stages);
}

/** A pass without a step is named too, in front of the passes that follow it. */
function withIdlePasses(segments: Segment[], stages: Outline["stages"]): Segment[] {
  const all = [...segments];
  const isFolded = segments.some(({ name, stage }) => stage === null && name === "prepare");
  for (const [stage, { pass, steps }] of stages.entries()) {
    const isInPreparation = isFolded && steps.length > 0 && stage < stages.length - 1;
    if (isInPreparation || segments.some((it) => it.stage === stage)) continue;
    const next = all.findIndex((it) => (it.stage ?? -1) > stage || it.stops[0]?.summary === "result");
    all.splice(next < 0 ? all.length : next, 0, { name: pass, stage, stops: [] });
  }
  return all;
}
