import "./viewer.css";

import type { JSX } from "preact";
import { AlignedView } from "../aligned/AlignedView.tsx";
import { TextDiffView } from "../diff/TextDiffView.tsx";
import { GraphView } from "../graph/GraphView.tsx";
import { DiagramPane } from "../overlay/DiagramPane.tsx";
import { FactBar } from "../overlay/FactBar.tsx";
import { FigurePane } from "../overlay/FigurePane.tsx";
import { OverlayBar } from "../overlay/OverlayBar.tsx";
import type { Scene } from "../engine/types.ts";
import { hasCErrors, isCompiling } from "../state/compiling.ts";
import { doc } from "../state/document.ts";
import { toggleFunction } from "../state/folding.ts";
import { latestScene, scenesOf } from "../state/blocks.ts";
import { type Picture, picture, problems, type Run } from "../state/results.ts";
import { inNotation } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";
import { Banners } from "./Banners.tsx";
import { GraphText } from "./GraphText.tsx";
import { useRoom } from "./room.ts";
import { ViewerBar } from "./ViewerBar.tsx";

export function Viewer({ hasBar = true }: { hasBar?: boolean }): JSX.Element {
  const shown = picture.value;
  const isStale = problems.value.length > 0 || hasCErrors.value;
  const hasFunction = shown !== null && !isEmpty(shown);
  const omitted = scenesOf(shown?.drawing)[0]?.omitted ?? [];
  const stage = useRoom();
  const scene = latestScene.value;
  return (
    <section class="viewer" aria-label="Picture of the step">
      {hasBar && <ViewerBar />}
      <Banners />
      <div class="panes" data-analysis={shown?.request.analysis}>
        <div
          class="stage"
          ref={stage}
          data-stale={isStale}
          data-step={shown?.request.step}
          data-summary={shown?.request.summary}
        >
          {hasFunction ? <Drawn picture={shown} /> : <p class="placeholder">{whyEmpty(shown)}</p>}
          {omitted.length > 0 && (
            <p class="omitted" title={omitted.join(", ")}>
              <strong>The text diff shows {count(omitted.length, "more function")}:</strong>{" "}
              <code>
                {omitted
                  .slice(0, 40)
                  .map((name) => inNotation(`@${name}`))
                  .join(", ")}
              </code>
            </p>
          )}
          {scene && !shown?.request.isSlide && <Neighbourhood scene={scene} />}
          {hasFunction && isStale && <p class="stale-label">This is the last picture without a problem.</p>}
        </div>
        {scene?.findings.diagram && <DiagramPane diagram={scene.findings.diagram} scene={scene} />}
        {scene && <FigurePane scene={scene} />}
      </div>
      {scene && <GraphText scene={scene} />}
      <FactBar />
      <OverlayBar />
    </section>
  );
}

/** Leads from the neighbourhood of the step to the whole of a large function, and back. */
function Neighbourhood({ scene: { graphs } }: { scene: Scene }): JSX.Element | null {
  const [graph] = graphs;
  if (!graph || graphs.length > 1) return null;
  if (graph.hiddenBlocks === 0 && !doc.unfoldedFunctions.value.includes(graph.function)) return null;
  return (
    <button class="button outlined neighbourhood" onClick={() => toggleFunction(graph.function)}>
      {graph.hiddenBlocks > 0
        ? `Show all ${count(graph.hiddenBlocks + graph.blocks.length, "block")}`
        : "Show the neighbourhood"}
    </button>
  );
}

function isEmpty({ drawing }: Picture): boolean {
  if (drawing.view === "aligned") return drawing.table.columns.length === 0;
  if (drawing.view === "text") return drawing.diff.lines.length === 0;
  return scenesOf(drawing).every((scene) => scene.graphs.length === 0);
}

function whyEmpty(shown: Picture | null): string {
  if (doc.source.value.trim() === "") {
    if (isCompiling.value) return "Compiling the C…";
    return doc.c.value?.trim()
      ? "The graph appears once the C has been compiled."
      : "Type or paste C or LLVM IR into the editor, or open an example.";
  }
  if (shown?.request.function) return `@${shown.request.function} is not in the module at this step.`;
  if (shown) return "This program defines no function, so there is no graph to draw.";
  return problems.value.length > 0 ? "The graph appears once the problem under the editor is mended." : "";
}

function Drawn({ picture }: { picture: Picture }): JSX.Element {
  const { drawing, run, request } = picture;
  switch (drawing.view) {
    case "graph":
      return <GraphView label="Control-flow graph" scene={drawing.scene} run={run} />;
    case "text":
      return <TextDiffView diff={drawing.diff} />;
    case "aligned":
      return <AlignedView table={drawing.table} />;
    case "sides": {
      const { before, after } = drawing.sides;
      if (request.summary === "result") return <InputAndResult input={before} result={after} run={run} />;
      return (
        <div
          class="sides"
          data-stacked={
            (!request.isSlide && (before.graphs.length > 1 || after.graphs.length > 1)) || undefined
          }
        >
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

/** Each gets the share of the width that lets both be drawn at one size. */
function InputAndResult({ input, result, run }: { input: Scene; result: Scene; run: Run }): JSX.Element {
  const columns = [input, result].map(({ width }) => `minmax(0, ${Math.max(1, width)}fr)`).join(" ");
  return (
    <div class="sides" style={{ gridTemplateColumns: columns }}>
      <figure>
        <figcaption class="eyebrow">Input</figcaption>
        <GraphView label="Graph of the input" scene={input} run={run} isWhole />
      </figure>
      <figure>
        <figcaption class="eyebrow">Result</figcaption>
        <GraphView label="Graph of the result" scene={result} run={run} isWhole />
      </figure>
    </div>
  );
}
