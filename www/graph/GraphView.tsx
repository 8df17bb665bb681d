import "./graph.css";

import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BlockBox, Rect, Scene } from "../engine/types.ts";
import { visit } from "../state/visit.ts";
import { FactArrows } from "./FactArrows.tsx";
import { FigureShape } from "./FigureShape.tsx";
import { blocksOf, selectedBlocks } from "../state/blocks.ts";
import { picture, type Run } from "../state/results.ts";
import { litCLine } from "../state/c-lines.ts";
import { pointAtNothing } from "../widgets/pointing.ts";
import { BlockShape, SignatureShape } from "./BlockShape.tsx";
import { Camera } from "./camera.ts";
import { Arrowheads, EdgeShape, LoopShape } from "./EdgeShape.tsx";
import { boundsOf, cornersOf, overlap } from "./framing.ts";
import { CallShape, FunctionFrame } from "./FunctionFrame.tsx";
import { pointIntoScene } from "./hit-test.ts";
import { useMotion } from "./motion.ts";

/** Text smaller than this, in pixels, is only a smudge, and is left out. */
const SMALLEST_DRAWN_TEXT = 3.5;

const STILL_MARGIN = 16;

/** What is worth drawing: the window and its surroundings. A large function has far more than fits the DOM. */
interface Field {
  area: Rect;
  scale: number;
}

function fieldAround(visible: Rect, scale: number): Field {
  const { x, y, width, height } = visible;
  return { area: { x: x - width / 2, y: y - height / 2, width: width * 2, height: height * 2 }, scale };
}

function stillServes({ area, scale }: Field, visible: Rect, newScale: number): boolean {
  const holds = cornersOf(visible).every((corner) => overlap(area, { ...corner, width: 0, height: 0 }));
  return holds && newScale < scale * 1.25 && newScale > scale / 1.25;
}

/** The block, or the instruction's row, that has this id. */
function rectOf(scene: Scene, id: number | null): Rect | undefined {
  if (id === null) return undefined;
  for (const block of blocksOf(scene)) {
    const row = block.rows.find((each) => each.id === id || each.parts?.includes(id));
    if (block.id === id) return block.rect;
    if (row) return { ...block.rect, y: row.y, height: scene.grid.rowHeight };
  }
  return undefined;
}

interface Props {
  label: string;
  scene: Scene;
  /** A scene beside this one, which is drawn at the same scale. */
  peer?: Scene;
  run: Run;
  /** All of the scene is shown, however small that makes the text. */
  isWhole?: boolean;
}

export function GraphView({ label, scene, peer, run, isWhole = false }: Props): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const camera = useRef<Camera>(undefined);
  const [field, setField] = useState<Field>();
  const frame = useMotion(scene, run);

  useLayoutEffect(() => {
    if (!svg.current) return undefined;
    camera.current = new Camera(svg.current, isWhole, (transform, visible, scale) => {
      world.current?.setAttribute("transform", transform);
      setField((old) => (old && stillServes(old, visible, scale) ? old : fieldAround(visible, scale)));
    });
    return () => camera.current?.dispose();
  }, []);

  const shown = useRef<{ visitId: number; scene: Scene; line: number | null | undefined }>(undefined);
  useLayoutEffect(() => {
    const isCut = shown.current?.visitId !== run.visitId || !shareAFunction(shown.current.scene, scene);
    // The cursor may have brought its block into a large function's neighbourhood.
    const line = picture.peek()?.request.line;
    const isForCursor = line !== shown.current?.line;
    shown.current = { visitId: run.visitId, scene, line };
    const wanted =
      rectOf(scene, visit.pointedAt.peek()) ?? (isCut || isForCursor ? blockAtCursor(scene) : undefined);
    camera.current?.show(peer ? [scene, peer] : [scene], isCut, wanted);
  }, [scene]);

  useSignalEffect(() => {
    const wanted = visit.selection.value && shown.current && blockAtCursor(shown.current.scene);
    if (wanted) camera.current?.aim(true, wanted);
  });

  return (
    <svg
      class="graph"
      ref={svg}
      role="group"
      aria-label={label}
      font-size={scene.grid.fontSize}
      onPointerMove={(event) => {
        const toScene = world.current?.getScreenCTM()?.inverse();
        pointIntoScene(scene, new DOMPoint(event.clientX, event.clientY).matrixTransform(toScene), event);
      }}
      onPointerLeave={pointAtNothing}
      onClick={({ target }) => {
        if (target instanceof Element && !target.closest(".block")) visit.selection.value = null;
      }}
    >
      <Arrowheads />
      <g ref={world}>{field && <World scene={frame} field={field} />}</g>
    </svg>
  );
}

function blockAtCursor(scene: Scene): Rect | undefined {
  if (visit.selection.peek()?.from === "graph") return undefined;
  return rectOf(scene, selectedBlocks.peek()[0]?.id ?? null);
}

function shareAFunction(a: Scene, b: Scene): boolean {
  return a.graphs.some((graph) => b.graphs.some((other) => other.function === graph.function));
}

/** The blocks of all functions are one layer, so that a block stays one element as it moves between them. */
function World({
  scene,
  field,
  isStill = false,
}: {
  scene: Scene;
  field: Field;
  isStill?: boolean;
}): JSX.Element {
  const { grid, graphs } = scene;
  const showsText = field.scale * grid.fontSize >= SMALLEST_DRAWN_TEXT;
  const selected = new Set(selectedBlocks.value.map(({ id }) => id));
  const cLine = isStill ? null : litCLine.value;

  const arrows = graphs.flatMap((graph) => graph.arrows);

  // What travels must pass over the rest, so it is drawn last.
  const travels = ({ mark, rows }: BlockBox): number =>
    Number(mark === "moved" || mark === "cloned" || rows.some((row) => row.mark === "moved"));
  const blocks = graphs
    .flatMap((graph) => graph.blocks.map((block) => ({ graph, block })))
    .filter(({ block }) => overlap(block.rect, field.area))
    .sort((a, b) => travels(a.block) - travels(b.block));
  return (
    <g data-overview={!showsText || undefined} data-arrows={arrows.length > 0 || undefined}>
      {graphs.map((graph) => (
        <g key={graph.function} data-function={graph.function} data-dimmed={graph.isBystander || undefined}>
          {graphs.length > 1 && <FunctionFrame graph={graph} grid={grid} />}
          <SignatureShape signature={graph.signature} grid={grid} />
          {graph.loops.map(
            (loop) => overlap(loop.rect, field.area) && <LoopShape key={loop.header} loop={loop} />,
          )}
          {graph.edges.map(
            (edge) =>
              overlap(boundsOf(edge.points), field.area) && (
                <EdgeShape key={edge.key} edge={edge} functionName={graph.function} showsText={showsText} />
              ),
          )}
        </g>
      ))}
      <g>
        {scene.calls.map((call) => (
          <CallShape key={call.key} call={call} />
        ))}
      </g>
      {arrows.length > 0 && <FactArrows arrows={arrows} area={field.area} layer="under" />}
      <g>
        {blocks.map(({ graph, block }) => (
          <BlockShape
            key={block.id}
            block={block}
            grid={grid}
            visible={showsText ? field.area : undefined}
            isSelected={selected.has(block.id)}
            cLine={cLine}
            isDimmed={graph.isBystander}
          />
        ))}
      </g>
      {arrows.length > 0 && <FactArrows arrows={arrows} area={field.area} layer="over" />}
    </g>
  );
}

/** A whole scene at its own size, without a camera. */
export function Still({ scene, label }: { scene: Scene; label: string }): JSX.Element {
  const { fontSize } = scene.grid;
  // The figures stand in a row on the right, each under its title.
  let width = scene.width;
  const figures = scene.findings.figures.map((figure) => {
    const left = width + 2 * fontSize;
    width = left + Math.max(figure.bounds.width, figure.title.length * fontSize * 0.6);
    return { figure, left };
  });
  const height = Math.max(scene.height, ...figures.map(({ figure }) => figure.bounds.height + 2 * fontSize));
  const area = {
    x: -STILL_MARGIN,
    y: -STILL_MARGIN,
    width: width + 2 * STILL_MARGIN,
    height: height + 2 * STILL_MARGIN,
  };
  return (
    <svg
      class="graph still"
      role="img"
      aria-label={label}
      viewBox={`${area.x} ${area.y} ${area.width} ${area.height}`}
      width={area.width}
      height={area.height}
      font-size={fontSize}
    >
      <Arrowheads />
      <World scene={scene} field={{ area, scale: 1 }} isStill />
      {figures.map(({ figure, left }) => (
        <g key={figure.title} transform={`translate(${left} 0)`}>
          <text y={fontSize / 2}>{figure.title}</text>
          <g transform={`translate(${-figure.bounds.x} ${2 * fontSize - figure.bounds.y})`}>
            <FigureShape figure={figure} />
          </g>
        </g>
      ))}
    </svg>
  );
}
