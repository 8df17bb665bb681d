import "./timeline.css";

import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import type { JSX } from "preact";
import * as stepping from "../state/stepping.ts";
import { person } from "../state/person.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { SizeMeter } from "./SizeMeter.tsx";
import { Track } from "./Track.tsx";
import { TurnsMenu } from "./TurnsMenu.tsx";

const SPEEDS = [1, 2, 4, 16];

export function Timeline(): JSX.Element {
  const { isPlaying } = visit;
  const { playSpeed } = person;
  const isAtStart = stepping.previousStop.value === undefined;
  const isAtEnd = !stepping.canGoForward.value;
  return (
    <footer class="timeline">
      <div class="transport">
        <IconButton
          icon={ChevronFirst}
          label="Go to the input"
          disabled={isAtStart}
          onClick={stepping.goToInput}
        />
        <button
          class="button outlined icon"
          aria-label="Previous step"
          title="Previous step (←)"
          disabled={isAtStart}
          onClick={stepping.goBack}
        >
          <ChevronLeft />
        </button>
        <button
          class="button primary"
          aria-label="Next step"
          title="Next step (→)"
          disabled={isAtEnd}
          onClick={stepping.goForward}
        >
          Next <ChevronRight />
        </button>
        <IconButton icon={ChevronLast} label="Go to the end" disabled={isAtEnd} onClick={stepping.goToEnd} />
      </div>
      <TurnsMenu />
      <Track />
      {!person.isPredicting.value && <SizeMeter />}
      <div class="transport">
        <IconButton
          icon={isPlaying.value ? Pause : Play}
          label={isPlaying.value ? "Pause" : "Play"}
          disabled={isAtStart && isAtEnd}
          onClick={stepping.togglePlay}
        />
        <button
          class="button speed soft"
          title="Speed of play"
          onClick={() => (playSpeed.value = SPEEDS.find((speed) => speed > playSpeed.value) ?? 1)}
        >
          {playSpeed.value}×
        </button>
      </div>
    </footer>
  );
}
