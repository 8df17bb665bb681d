// Tells the engine how much fits the stage, so that it can fold what does not.

import { useLayoutEffect, useRef } from "preact/hooks";
import { roomIn, windowOf } from "../graph/framing.ts";
import { room } from "../state/results.ts";

/** Put the returned ref on the stage. */
export function useRoom(): { current: HTMLDivElement | null } {
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = stage.current;
    if (!element) return undefined;
    const measure = (): void => {
      const { width, height } = roomIn(windowOf(element));
      if (width !== room.value?.width || height !== room.value.height) room.value = { width, height };
    };
    const resizes = new ResizeObserver(measure);
    resizes.observe(element);
    measure();
    return () => resizes.disconnect();
  }, []);
  return stage;
}
