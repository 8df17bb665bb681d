// The run as a line: a segment for each pass, a dot for each step, and a bar where the dots would not fit.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { here, readable, run, shownStep, step, stops as allStops, summary } from "../state/results.ts";
import { furthestStep, goTo, openPreparation } from "../state/stepping.ts";
import { isLong, orderOf, type Stop } from "../state/stops.ts";
import { currentTurn, turns } from "../state/turns.ts";
import { person } from "../state/person.ts";
import { type Segment, segmentsOf, segmentsOfLongRun } from "./segments.ts";
import { Prose } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";
import { SizePlot } from "./SizePlot.tsx";
import { StageTime } from "./StageTime.tsx";

const MOST_DOTS = 70;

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
  const segments = useMemo(
    () =>
      run.value && isLong(run.value)
        ? segmentsOfLongRun(allStops.value, run.value.outline.sizes)
        : segmentsOf(allStops.value, run.value?.outline.stages ?? []),
    [allStops.value],
  );
  const hasDots = segments.reduce((sum, { stops }) => sum + stops.length, 0) <= MOST_DOTS;

  const point = ({
    currentTarget: track,
    clientX,
    pointerId,
  }: PointerEvent & { currentTarget: HTMLElement }): void => {
    const stop = stopAt(track, segments, clientX);
    setPreview(stop && { stop, x: clientX - track.getBoundingClientRect().left });
    if (track.hasPointerCapture(pointerId) && stop && orderOf(stop) !== here.value) goTo(stop);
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
      aria-valuetext={
        shownStep.value?.title ?? allStops.value.find((stop) => orderOf(stop) === here.value)?.title
      }
      onPointerDown={(event) => {
        // A click on a folded preparation goes there, and a second opens it.
        const stop = stopAt(event.currentTarget, segments, event.clientX);
        if (summary.value === "preparation" && stop?.step === step.value && stop.summary === "preparation") {
          openPreparation();
        } else {
          event.currentTarget.setPointerCapture(event.pointerId);
          point(event);
        }
      }}
      onPointerMove={point}
      onPointerLeave={() => setPreview(undefined)}
    >
      {segments.map((segment, index) => (
        <SegmentView
          key={index}
          {...segment}
          isFirstOfPass={segments.findIndex(({ stage }) => stage === segment.stage) === index}
          hasDots={(hasDots && !segment.sizes) || segment.stops.length === 1}
        />
      ))}
      {preview && (
        <div class="preview" style={{ left: preview.x }}>
          {preview.stop.stage !== null && `${preview.stop.step}. `}
          <Prose text={preview.stop.step > furthestStep.value ? "Predict it first" : preview.stop.title} />
        </div>
      )}
    </div>
  );
}

function SegmentView({
  name,
  stops,
  stage,
  sizes,
  isFirstOfPass,
  hasDots,
}: Segment & { isFirstOfPass: boolean; hasDots: boolean }): JSX.Element {
  const done = stops.findLastIndex((stop) => orderOf(stop) <= here.value) + 1;
  const latest = stops[done - 1];
  const isCurrent = latest !== undefined && orderOf(latest) === here.value;
  // The head stands in the middle of its step's share of the rail.
  const progress = stops.length === 0 ? 0 : (isCurrent ? done - 0.5 : done) / stops.length;
  return (
    <div
      class="segment"
      data-pass={stage !== null || undefined}
      data-current={isCurrent || undefined}
      style={{ flexGrow: Math.max(1, stops.length), "--progress": progress }}
    >
      {sizes ? (
        <TurnName sizes={sizes} />
      ) : (
        <span class="segment-name">
          {name}
          {stage !== null && <small> {stops.length === 0 ? "no step" : count(stops.length, "step")}</small>}
          {stage !== null && isFirstOfPass && <StageTime stage={stage} />}
        </span>
      )}
      <div class="rail" data-empty={stops.length === 0 || undefined} data-long={sizes && ""}>
        {sizes && !person.isPredicting.value && <SizePlot stops={stops} sizes={sizes} />}
        {hasDots &&
          stops.map((stop) => (
            <i
              key={orderOf(stop)}
              data-summary={stop.summary ?? undefined}
              data-done={orderOf(stop) <= here.value || undefined}
              data-points={(!stop.changesIr && stop.step <= furthestStep.value) || undefined}
            />
          ))}
        {isCurrent && <b class="head" />}
      </div>
    </div>
  );
}

/** Above the rail of a long run stands the turn that is on screen. */
function TurnName({ sizes }: { sizes: number[] }): JSX.Element {
  const turn = summary.value === null ? currentTurn.value : undefined;
  return (
    <span class="segment-name">
      {turn ? `${turn.pass} on ${readable(turn.function)}` : `${count(turns.value.length, "turn")} of a pass`}
      <small> {count(sizes[step.value] ?? 0, "instruction")} here</small>
    </span>
  );
}
