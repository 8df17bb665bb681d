// Shows the first example before the engine has arrived, from the run that the build made of it.

import { effect } from "@preact/signals";
import { examples, firstRun } from "virtual:prebuilt";
import type { Drawing } from "../engine/types.ts";
import { link, linkToInput } from "./document.ts";
import { program } from "./program.ts";
import { isOfThisVisit, order, picture, run, showOutcome } from "./results.ts";
import { isSameData } from "./store.ts";

/** Any other document waits for the engine, so nobody is shown a program that they did not open. */
export function showFirstExampleIfOpen(): void {
  if (!isSameData(link.value, linkToInput(examples[0]))) return;
  showOutcome(program.value, firstRun.outcome, null);
  const prebuilt = run.value;
  const stop = effect(() => {
    const wanted = order.value;
    if (run.value !== prebuilt) {
      stop();
    } else if (!isOfThisVisit(prebuilt)) {
      // The user has opened another document, and the engine may be a long time coming.
      picture.value = null;
      run.value = null;
    } else if (wanted) {
      const json = firstRun.drawings[[wanted.request.step, wanted.request.summary].join()];
      if (json)
        picture.value = { run: wanted.run, request: wanted.request, drawing: JSON.parse(json) as Drawing };
    }
  });
}
