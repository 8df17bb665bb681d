// The run as a line: a segment for each pass, a dot for each step, and a bar where the dots would not fit.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { StepEntry } from "../engine/types.ts";
import { currentStep, run, step } from "../state/results.ts";
import { furthestStep, goTo, route } from "../state/stepping.ts";
import { Prose } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";
import { StageTime } from "./StageTime.tsx";

const MOST_DOTS = 70;

type Stop = Pick<StepEntry, "number" | "title" | "changesIr">;

interface Segment {
  name: string;
  stops: Stop[];
}

const INPUT: Segment = { name: "input", stops: [{ number: 0, title: "The input", changesIr: true }] };

/** The stop nearest to `x`, found by arithmetic, since most stops have no element. */
function stopAt(track: HTMLElement, segments: Segment[], x: number): Stop | undefined {
  const rails = [...track.querySelectorAll(".rail")].map((rail) => rail.getBoundingClientRect());
  const candidates = segments.flatMap(({ stops }, index) => {
    const rail = rails[index];
    if (!rail || stops.length === 0) return [];
    const place = Math.floor(((x - rail.left) / rail.width) * stops.length);
    return {
      stop: stops[Math.min(stops.length - 1, Math.max(0, place))],
      distance: Math.max(rail.left - x, x - rail.right),
    };
  });
  return candidates.sort((a, b) => a.distance - b.distance)[0]?.stop;
}

export function Track(): JSX.Element {
  const [preview, setPreview] = useState<{ stop: Stop; x: number }>();
  const segments = [INPUT, ...route.value.map(({ pass, steps }) => ({ name: pass, stops: steps }))];
  const hasDots = segments.reduce((sum, { stops }) => sum + stops.length, 0) <= MOST_DOTS;

  const point = ({
    currentTarget: track,
    clientX,
    pointerId,
  }: PointerEvent & { currentTarget: HTMLElement }): void => {
    const stop = stopAt(track, segments, clientX);
    setPreview(stop && { stop, x: clientX - track.getBoundingClientRect().left });
    if (track.hasPointerCapture(pointerId) && stop?.number !== step.value) goTo(stop?.number);
  };
  return (
    <div
      class="track"
      role="slider"
      tabIndex={0}
      aria-label="Step"
      aria-valuemin={0}
      aria-valuemax={run.value?.steps.length ?? 0}
      aria-valuenow={step.value}
      aria-valuetext={currentStep.value?.title ?? "The input"}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        point(event);
      }}
      onPointerMove={point}
      onPointerLeave={() => setPreview(undefined)}
    >
      {segments.map((segment, index) => (
        <SegmentView
          key={index}
          {...segment}
          stage={index - 1}
          hasDots={hasDots || segment.stops.length === 1}
        />
      ))}
      {preview && (
        <div class="preview" style={{ left: preview.x }}>
          {preview.stop.number > 0 && `${preview.stop.number}. `}
          <Prose text={preview.stop.number > furthestStep.value ? "Predict it first" : preview.stop.title} />
        </div>
      )}
    </div>
  );
}

function SegmentView({
  name,
  stops,
  stage,
  hasDots,
}: Segment & { stage: number; hasDots: boolean }): JSX.Element {
  const done = stops.findLastIndex(({ number }) => number <= step.value) + 1;
  const isCurrent = stops[done - 1]?.number === step.value;
  // The head stands in the middle of its step's share of the rail.
  const progress = stops.length === 0 ? 0 : (isCurrent ? done - 0.5 : done) / stops.length;
  return (
    <div
      class="segment"
      data-current={isCurrent || undefined}
      style={{ flexGrow: Math.max(1, stops.length), "--progress": progress }}
    >
      <span class="segment-name">
        {name}
        {name !== INPUT.name && (
          <small> {stops.length === 0 ? "no step" : count(stops.length, "step")}</small>
        )}
        <StageTime stage={stage} />
      </span>
      <div class="rail" data-empty={stops.length === 0 || undefined}>
        {hasDots &&
          stops.map(({ number, changesIr }) => (
            <i
              key={number}
              data-done={number <= step.value || undefined}
              data-points={(!changesIr && number <= furthestStep.value) || undefined}
            />
          ))}
        {isCurrent && <b class="head" />}
      </div>
    </div>
  );
}
