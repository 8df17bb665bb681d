// Nobody scrolls with a clicker, so the words of a slide shrink until all of them are in view.

import { useLayoutEffect, useRef } from "preact/hooks";

const SCALES = [1, 0.92, 0.85, 0.78, 0.7];

/** Put the returned ref on a box that scrolls, whose one child holds the words. */
export function useShrinkToFit(isWanted: boolean): { current: HTMLDivElement | null } {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const outer = box.current;
    const words = outer?.firstElementChild;
    if (!isWanted || !outer || !(words instanceof HTMLElement)) return undefined;
    const shrink = (): void => {
      for (const scale of SCALES) {
        words.style.zoom = String(scale);
        if (outer.scrollHeight <= outer.clientHeight) break;
      }
    };
    const changes = new MutationObserver(shrink);
    const resizes = new ResizeObserver(shrink);
    changes.observe(words, { childList: true, characterData: true, subtree: true });
    resizes.observe(outer);
    return () => {
      changes.disconnect();
      resizes.disconnect();
    };
  }, [isWanted]);
  return box;
}
