import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Stop } from "../state/stops.ts";
import { grouped } from "../widgets/words.ts";

/** No rail has room for more points than this. */
const MOST_POINTS = 600;

/** The number of instructions at each stop of a rail, drawn up from zero. */
export function SizePlot({ stops, sizes }: { stops: Stop[]; sizes: number[] }): JSX.Element {
  const { path, greatest } = useMemo(() => {
    const stride = Math.ceil(stops.length / MOST_POINTS);
    const heights = stops.filter((_, index) => index % stride === 0).map(({ step }) => sizes[step] ?? 0);
    const greatest = Math.max(1, ...heights);
    const stairs = heights.map(
      (height, index) => `V${1 - height / greatest}H${(index + 1) / heights.length}`,
    );
    return { path: `M0 1${stairs.join("")}V1Z`, greatest };
  }, [stops, sizes]);
  return (
    <svg class="size-plot" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <title>The number of instructions along the run, up to {grouped(greatest)}</title>
      <path d={path} />
    </svg>
  );
}
