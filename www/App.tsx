import "./app.css";

import type { JSX } from "preact";
import { AttemptView } from "./attempt/AttemptView.tsx";
import { EditorPanel } from "./editor/EditorPanel.tsx";
import { ExplanationPanel } from "./explanation/ExplanationPanel.tsx";
import { Handout } from "./export/Handout.tsx";
import { Header } from "./header/Header.tsx";
import { CheckBar } from "./lab/CheckBar.tsx";
import { RunPanel } from "./lab/RunPanel.tsx";
import { WeightEditor } from "./lab/WeightEditor.tsx";
import { Slide } from "./slide/Slide.tsx";
import { labMode } from "./state/lab-mode.ts";
import { isEmbedded, isPresenting, showsHandout } from "./state/mode.ts";
import { isBusy } from "./state/results.ts";
import { Timeline } from "./timeline/Timeline.tsx";
import { Viewer } from "./viewer/Viewer.tsx";

export function App(): JSX.Element {
  if (showsHandout.value) return <Handout />;
  if (isEmbedded || isPresenting.value) return <Slide />;
  return (
    <div class="app">
      <Header />
      {labMode.value === "attempt" ? <AttemptView /> : <Steps />}
    </div>
  );
}

function Steps(): JSX.Element {
  return (
    <>
      <main aria-busy={isBusy}>
        <EditorPanel />
        {labMode.value === "run" && <RunPanel />}
        <Viewer />
        <div class="commentary">
          <ExplanationPanel />
          <CheckBar />
        </div>
        <WeightEditor />
      </main>
      <Timeline />
    </>
  );
}
