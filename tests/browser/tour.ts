// Goes through a whole run inside the page, which is many times quicker than a round trip for each step.

import type { Playground } from "./playground.ts";

export interface Sight {
  step: number;
  title: string;
  /** The heights on screen, in pixels, of the picture's usual letters and of its smallest. */
  textSize: number;
  smallestText: number;
  /** The blocks, and the words beside the picture, that are not wholly in view. */
  cropped: string[];
}

/** Says what is seen at each stop from here to the end. Every folded preparation is opened too. */
export function tour({ page }: Playground): Promise<Sight[]> {
  return page.evaluate(async () => {
    const main = document.querySelector("main")!;
    const all = <T extends Element>(selector: string) => [...document.querySelectorAll<T>(selector)];
    const place = () => JSON.stringify(document.querySelector<HTMLElement>(".stage")!.dataset);

    async function settle(left?: string) {
      do await new Promise(requestAnimationFrame);
      while (main.ariaBusy === "true" || place() === left || all('.gains[aria-busy="true"]').length > 0);
      // The camera answers a change of its window's size only after that frame.
      await new Promise((resolve) => setTimeout(resolve));
    }

    function isInside(element: Element, window: Element) {
      const [inner, outer] = [element, window].map((it) => it.getBoundingClientRect());
      const spare = [inner.left - outer.left, inner.top - outer.top, outer.right - inner.right];
      return Math.min(...spare, outer.bottom - inner.bottom) >= -1;
    }

    function look() {
      const sizeOf = (it: Element) =>
        parseFloat(getComputedStyle(it).fontSize) *
        (it instanceof SVGTextElement ? it.getScreenCTM()!.a : it.currentCSSZoom);
      const sizes = all(".stage :is(text, .aligned td), .figures text")
        .map(sizeOf)
        .sort((a, b) => a - b);
      const cropped = [
        ...all<SVGElement>(".block > .body")
          .filter((it) => !isInside(it, it.ownerSVGElement!))
          .map((it) => it.parentElement!.dataset.name!),
        ...all(".words > div, .aligned table")
          .filter((it) => !isInside(it, it.closest(".words, .stage")!))
          .map((it) => (it.tagName === "TABLE" ? "the table" : "the words")),
      ];
      return {
        step: Number(document.querySelector<HTMLElement>(".stage")!.dataset.step),
        title: document.querySelector(".story h2")!.textContent,
        textSize: sizes[sizes.length >> 1] ?? 0,
        smallestText: sizes[0] ?? 0,
        cropped,
      };
    }

    await settle();
    const sights = [look()];
    for (;;) {
      const opener = all<HTMLButtonElement>('.stage[data-summary="preparation"]').length > 0;
      const button = all<HTMLButtonElement>(opener ? ".story .start button" : '[aria-label="Next step"]')[0]!;
      if (button.disabled) return sights;
      const left = place();
      button.click();
      await settle(left);
      sights.push(look());
    }
  });
}
