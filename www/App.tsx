import "./app.css";

import type { JSX } from "preact";
import { EditorPanel } from "./editor/EditorPanel.tsx";
import { ExplanationPanel } from "./explanation/ExplanationPanel.tsx";
import { Header } from "./header/Header.tsx";
import { isBusy } from "./state/results.ts";
import { Timeline } from "./timeline/Timeline.tsx";
import { Viewer } from "./viewer/Viewer.tsx";

export function App(): JSX.Element {
  return (
    <div class="app">
      <Header />
      <main aria-busy={isBusy}>
        <EditorPanel />
        <Viewer />
        <ExplanationPanel />
      </main>
      <Timeline />
    </div>
  );
}
