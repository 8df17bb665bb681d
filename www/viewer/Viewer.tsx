import "./viewer.css";

import type { JSX } from "preact";
import { TextDiffView } from "../diff/TextDiffView.tsx";
import { GraphView } from "../graph/GraphView.tsx";
import { type Picture, picture, problems } from "../state/results.ts";
import { source } from "../state/workspace.ts";
import { Banners } from "./Banners.tsx";
import { ViewerBar } from "./ViewerBar.tsx";

export function Viewer(): JSX.Element {
  const shown = picture.value;
  const isStale = problems.value.length > 0;
  const hasFunction = shown !== null && shown.run.outline.functions.length > 0;
  return (
    <section class="viewer" aria-label="Picture of the step">
      <ViewerBar />
      <Banners />
      <div class="stage" data-stale={isStale} data-step={shown?.request.step}>
        {hasFunction ? <Drawn picture={shown} /> : <p class="placeholder">{whyEmpty(shown)}</p>}
        {hasFunction && isStale && <p class="stale-label">This is the last picture without a problem.</p>}
      </div>
    </section>
  );
}

function whyEmpty(shown: Picture | null): string {
  if (source.value.trim() === "") return "Paste LLVM IR into the editor, or open an example.";
  if (shown) return "This IR defines no function, so there is no graph to draw.";
  return problems.value.length > 0 ? "The graph appears once the problem under the editor is mended." : "";
}

function Drawn({ picture }: { picture: Picture }): JSX.Element {
  const { drawing, run } = picture;
  switch (drawing.view) {
    case "graph":
      return <GraphView label="Control-flow graph" scene={drawing.scene} run={run} />;
    case "text":
      return <TextDiffView diff={drawing.diff} />;
    case "sides": {
      const { before, after } = drawing.sides;
      return (
        <div class="sides">
          <figure>
            <figcaption class="eyebrow">Before</figcaption>
            <GraphView label="Graph before the step" scene={before} peer={after} run={run} />
          </figure>
          <figure>
            <figcaption class="eyebrow">After</figcaption>
            <GraphView label="Graph after the step" scene={after} peer={before} run={run} />
          </figure>
        </div>
      );
    }
  }
}
