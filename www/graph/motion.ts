// The frames between two scenes. Things are matched by their ids, and a clone slides out of its original.
// Both hold across functions.
// A frame is itself a scene, so a step that interrupts the motion starts from wherever things are.

import { easeCubicInOut } from "d3-ease";
import { interpolateNumber, interpolateObject } from "d3-interpolate";
import { interpolatePath } from "d3-interpolate-path";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BlockBox, CallEdge, Edge, Graph, Point, Row, Scene } from "../engine/types.ts";
import { blocksOf } from "../state/blocks.ts";

const MOTION_MILLISECONDS = 520;
/** A larger scene would stutter, so it jumps. */
const MOST_MOVING_BLOCKS = 250;

/** A row on its way from another block is `shift` to the right of its place. */
export type MovingRow = Row & { shift?: number };

type Motion<T> = (time: number) => T;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function motionMilliseconds(): number {
  return reducedMotion.matches ? 0 : MOTION_MILLISECONDS;
}

function slide<T extends Point>(from: T | undefined, to: T): Motion<T> {
  const between = interpolateObject(from ?? to, to);
  // d3 hands back one object again and again.
  return (time) => ({ ...between(time) });
}

/** Matching the points of two paths is slow, so it waits until the first frame is on screen. */
function morph(from: string, to: string): Motion<string> {
  let between: Motion<string> | undefined;
  return (time) => (time === 0 || from === to ? from : (between ??= interpolatePath(from, to))(time));
}

function together<T>(motions: Motion<T>[]): Motion<T[]> {
  return (time) => motions.map((motion) => motion(time));
}

function sceneMotion(old: Scene, scene: Scene): Motion<Scene> {
  const blocks = new Map(blocksOf(old).map((block) => [block.id, block]));
  const loops = new Map(old.graphs.flatMap((graph) => graph.loops).map((loop) => [loop.header, loop.rect]));
  const edges = new Map(old.graphs.flatMap((graph) => graph.edges).map((edge) => [edge.key, edge]));
  const calls = new Map(old.calls.map((call) => [call.key, call.path]));
  const rows = new Map(
    blocksOf(old).flatMap(({ rect, rows }) =>
      rows.map((row: MovingRow) => [row.key, { x: rect.x + (row.shift ?? 0), y: row.y }]),
    ),
  );
  const origins = new Map(blocksOf(scene).map((block) => [block.id, block.origin]));
  const forerunner = (id: number): number => (blocks.has(id) ? id : (origins.get(id) ?? id));

  function blockMotion(block: BlockBox): Motion<BlockBox> {
    const start = blocks.get(forerunner(block.id))?.rect ?? block.rect;
    const rect = slide(start, block.rect);
    const movingRows = together(
      block.rows.map((row): Motion<MovingRow> => {
        const from = rows.get(row.key) ?? { x: start.x, y: start.y + row.y - block.rect.y };
        const y = interpolateNumber(from.y, row.y);
        return (time) => ({ ...row, y: y(time), shift: (from.x - start.x) * (1 - time) });
      }),
    );
    return (time) => ({ ...block, rect: rect(time), rows: movingRows(time) });
  }

  function edgeMotion(edge: Edge): Motion<Edge> {
    const from = edges.get(`${forerunner(edge.from)}>${forerunner(edge.to)}`);
    if (!from || from.path === edge.path) return () => edge;
    const path = morph(from.path, edge.path);
    const { label } = edge;
    const at = label && slide(from.label?.at, label.at);
    return (time) => ({ ...edge, path: path(time), label: at && { ...label, at: at(time) } });
  }

  function callMotion(call: CallEdge): Motion<CallEdge> {
    const path = morph(calls.get(call.key) ?? call.path, call.path);
    return (time) => ({ ...call, path: path(time) });
  }

  function graphMotion(graph: Graph): Motion<Graph> {
    const before = old.graphs.find((other) => other.function === graph.function);
    const movingBlocks = together(graph.blocks.map(blockMotion));
    const movingEdges = together(graph.edges.map(edgeMotion));
    const movingLoops = together(
      graph.loops.map((loop) => {
        const rect = slide(loops.get(forerunner(loop.header)), loop.rect);
        return (time: number) => ({ ...loop, rect: rect(time) });
      }),
    );
    const frame = slide(before?.frame, graph.frame);
    const signatureRect = slide(before?.signature.rect, graph.signature.rect);
    return (time) => {
      const rect = signatureRect(time);
      const rows = graph.signature.rows.map((row) => ({
        ...row,
        y: row.y + rect.y - graph.signature.rect.y,
      }));
      return {
        ...graph,
        frame: frame(time),
        signature: { rect, rows },
        blocks: movingBlocks(time),
        edges: movingEdges(time),
        loops: movingLoops(time),
      };
    };
  }

  const movingGraphs = together(scene.graphs.map(graphMotion));
  const movingCalls = together(scene.calls.map(callMotion));
  return (time) => ({ ...scene, graphs: movingGraphs(time), calls: movingCalls(time) });
}

/** The frame to draw now. Ids match only within one `run`, so a scene of another run appears at once. */
export function useMotion(scene: Scene, run: object): Scene {
  const last = useRef<{ frame: Scene; run: object }>(undefined);
  const motion = useMemo(() => {
    const moves = motionMilliseconds() > 0 && blocksOf(scene).length <= MOST_MOVING_BLOCKS;
    return moves && last.current?.run === run ? sceneMotion(last.current.frame, scene) : undefined;
  }, [scene, run]);

  const [progress, setProgress] = useState({ motion, time: 0 });
  useEffect(() => {
    if (!motion) return undefined;
    const start = performance.now();
    let request = requestAnimationFrame(function advance() {
      const time = (performance.now() - start) / MOTION_MILLISECONDS;
      setProgress({ motion, time });
      if (time < 1) request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [motion]);

  const time = progress.motion === motion ? progress.time : 0;
  const frame = motion && time < 1 ? motion(easeCubicInOut(time)) : scene;
  last.current = { frame, run };
  return frame;
}
