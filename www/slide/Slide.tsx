// The graph and its sentence, and little else: for a projector, and inside another page.

import "./slide.css";

import { ChevronLeft, ChevronRight, ExternalLink, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { opening } from "../explanation/opening.ts";
import { SummaryStory } from "../explanation/Summary.tsx";
import { Notes } from "../lessons/Notes.tsx";
import { Prediction } from "../lessons/Prediction.tsx";
import { moveOn } from "../lessons/prediction.ts";
import { StepInside } from "../llvm/StepInside.tsx";
import { pageAddress, permalink } from "../state/address.ts";
import { link } from "../state/document.ts";
import { isEmbedded } from "../state/mode.ts";
import { person } from "../state/person.ts";
import { nextStop, shownStep, summary, isBusy, type Run, run, step } from "../state/results.ts";
import { canGoForward, goBack, previousStop } from "../state/stepping.ts";
import { Viewer } from "../viewer/Viewer.tsx";
import { IconButton } from "../widgets/IconButton.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { stopPresenting } from "./presenting.ts";
import { useShrinkToFit } from "./shrink-to-fit.ts";
import { SlideDetails } from "./SlideDetails.tsx";

export function Slide(): JSX.Element {
  const words = useShrinkToFit(!isEmbedded);
  return (
    <main
      class="slide"
      aria-busy={isBusy}
      data-embedded={isEmbedded || undefined}
      data-predicting={person.isPredicting.value || undefined}
      data-blank={person.isBlank.value || undefined}
    >
      <Viewer hasBar={false} />
      <aside class="caption" aria-label="Explanation">
        <div class="words" tabIndex={0} ref={words}>
          <div>
            {run.value && <Sentence run={run.value} />}
            {run.value && !isEmbedded && <SlideDetails run={run.value} />}
          </div>
        </div>
        <Prediction />
        <nav aria-label="Steps">
          <IconButton
            icon={ChevronLeft}
            label="Previous step"
            disabled={previousStop.value === undefined}
            onClick={goBack}
          />
          <button
            class="button primary icon"
            aria-label="Next step"
            disabled={person.isPresenting.value ? nextStop.value === undefined : !canGoForward.value}
            onClick={moveOn}
          >
            <ChevronRight />
          </button>
          <span class="soft spacer">
            {step.value} / {run.value?.steps.length ?? 0}
          </span>
          {isEmbedded ? (
            <WayToThePage />
          ) : (
            <IconButton icon={X} label="Stop presenting" onClick={stopPresenting} />
          )}
        </nav>
      </aside>
    </main>
  );
}

function Sentence({ run }: { run: Run }): JSX.Element {
  const entry = shownStep.value;
  const { title, text } = entry ?? opening(run);
  // Where the passes do nothing, the reason is the story.
  const isAtTheEnd = step.value === run.steps.length;
  const reason = run.decisions.find(
    (it) => isAtTheEnd && it.stage === run.outline.idleStage && it.text !== text,
  );
  return (
    <div class="story" aria-live="polite">
      {summary.value === null ? (
        <h2>
          <Prose text={title} />
        </h2>
      ) : (
        <SummaryStory run={run} />
      )}
      {[summary.value === null && text, reason?.text].map(
        (sentence) =>
          sentence && (
            <p key={sentence} class="story-text">
              <Prose text={sentence} />
            </p>
          ),
      )}
      {summary.value === null && <Notes step={entry} />}
      {entry && <StepInside run={run} entry={entry} />}
    </div>
  );
}

function WayToThePage(): JSX.Element {
  const page = pageAddress({ embed: false });
  const [address, setAddress] = useState(page);
  useEffect(() => void permalink(link.value, page).then(setAddress, () => undefined), [link.value]);
  return (
    <a class="button" href={address} target="_blank" rel="noopener">
      Open in stepopt <ExternalLink />
    </a>
  );
}
