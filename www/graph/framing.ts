// Where the camera should stand. Readable text comes first, then the whole graph, then standing still.

import type { BlockBox, Point, Rect, Row, Scene, Size } from "../engine/types.ts";
import { blocksOf } from "../state/blocks.ts";
import { person } from "../state/person.ts";

/** The point of the scene that is in the middle of the window, and the pixels for one of its units. */
export interface Viewpoint extends Point {
  scale: number;
}

export interface Window {
  width: number;
  height: number;
  /** The page's font size, by which the graph's text is judged. */
  rem: number;
  /** The same for the least sizes. In a small window the page stops shrinking, and these go on a little further. */
  leastRem: number;
  /** It is on a slide, where all of a picture must be in view. */
  isSlide: boolean;
}

/** Sizes of the graph's text, in rem. */
const LARGEST_TEXT = 1.3;
const COMFORTABLE_TEXT = 0.88;
const FOLDED_TEXT = 0.81;
const SMALLEST_TEXT = 0.76;
/** This is 18 pixels in a window of 1280 by 720. */
const SLIDE_TEXT = 1.045;

/** How wide a large window is, as `theme.css` has it. */
const REMS_ACROSS = 112;
const SMALLEST_REM_PIXELS = 12.5;

/** Kept clear at each side of the window, in rem. */
const MARGIN = 0.3;

/** Above several functions, where there is room, in the scene's units. */
const HEADROOM = 40;

export function windowOf(element: Element): Window {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const leastRem = clamp(innerWidth / REMS_ACROSS, SMALLEST_REM_PIXELS, rem);
  const isSlide = person.isPresenting.peek();
  return { width: element.clientWidth, height: element.clientHeight, rem, leastRem, isSlide };
}

/** What several functions are folded to fit, in multiples of their font size. */
export function roomIn({ width, height, rem, leastRem, isSlide }: Window): Size {
  const textPixels = isSlide ? rem * SLIDE_TEXT : leastRem * FOLDED_TEXT;
  const ems = (pixels: number): number => Math.floor((pixels - 2 * MARGIN * rem) / textPixels);
  return { width: ems(width), height: ems(height) };
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

function scaleForText(size: number, scene: Scene, window: Window): number {
  return (size * window.rem) / scene.grid.fontSize;
}

function scaleToHold(size: Size, window: Window): number {
  const margins = 2 * MARGIN * window.rem;
  return Math.max(
    0.001,
    Math.min((window.width - margins) / size.width, (window.height - margins) / size.height),
  );
}

export function scaleToFit(scene: Scene, window: Window): number {
  return Math.min(scaleToHold(scene, window), scaleForText(LARGEST_TEXT, scene, window));
}

/** The whole graph if it can be read; else as much of its width and of the step's focus as can be read. */
export function scaleToFollow(scene: Scene, window: Window): number {
  const smallest = (SMALLEST_TEXT * window.leastRem) / scene.grid.fontSize;
  const whole = scaleToFit(scene, window);
  if (whole >= smallest || window.isSlide) return whole;
  const across = scaleToHold({ width: scene.width, height: 1 }, window);
  const comfortable = Math.min(
    scaleForText(COMFORTABLE_TEXT, scene, window),
    across >= smallest ? across : Infinity,
  );
  return scene.focus ? clamp(scaleToHold(scene.focus, window), smallest, comfortable) : comfortable;
}

export function visibleRect({ x, y, scale }: Viewpoint, window: Window): Rect {
  const width = window.width / scale;
  const height = window.height / scale;
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function boundsOf(points: Point[]): Rect {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y: y + height },
  ];
}

/** What the step changed, then what it only points at, each from the top down. */
function pointsOfInterest(scene: Scene): Rect[] {
  const blocks = blocksOf(scene).sort((a, b) => a.rect.y - b.rect.y);
  const rowsOf = ({ rect, rows }: BlockBox, matters: (row: Row) => boolean): Rect[] =>
    rows.filter(matters).map(({ y }) => ({ ...rect, y, height: scene.grid.rowHeight }));
  const changes = blocks.flatMap((block) =>
    block.mark === "kept" || block.mark === "changed"
      ? rowsOf(block, (row) => row.mark !== "kept")
      : block.rect,
  );
  const pointedRows = blocks.flatMap((block) => rowsOf(block, (row) => row.inFocus));
  const pointedBlocks = blocks.flatMap((block) => (block.inFocus ? block.rect : []));
  return [...changes, ...pointedRows, ...pointedBlocks];
}

/** The step's focus or, where that is too large for the window, as much of it as fits. */
export function subjectOf(scene: Scene, scale: number, window: Window): Rect | undefined {
  const fits = (rect: Rect): boolean => scaleToHold(rect, window) >= scale;
  if (!scene.focus || fits(scene.focus)) return scene.focus ?? undefined;
  const { focus } = scene;
  const [first = focus, ...others] = pointsOfInterest(scene).filter((rect) => overlap(rect, focus));
  return others.reduce((subject, rect) => {
    const grown = boundsOf([subject, rect].flatMap(cornersOf));
    return fits(grown) ? grown : subject;
  }, first);
}

/** Where a function is first seen from: its entry, at the top. */
export function startOf(scene: Scene): Point {
  const entry = scene.graphs[0]?.blocks[0]?.rect;
  return { x: entry ? entry.x + entry.width / 2 : 0, y: 0 };
}

/** The viewpoint nearest to `from` that shows `subject`, and as little empty space as can be. */
export function frame(scene: Scene, subject: Rect | undefined, from: Viewpoint, window: Window): Viewpoint {
  const margin = (MARGIN * window.rem) / from.scale;
  const along = (axis: "x" | "y", extent: "width" | "height"): number => {
    const reach = window[extent] / from.scale / 2 - margin;
    // Several functions hang from the top, where they stay as others come and go below them.
    if (scene[extent] <= 2 * reach)
      return axis === "y" && scene.graphs.length > 1
        ? Math.max(reach - HEADROOM, scene.height / 2)
        : scene[extent] / 2;
    let middle = from[axis];
    if (subject && (subject[axis] < middle - reach || subject[axis] + subject[extent] > middle + reach)) {
      // Of a subject that is too large, show the start.
      middle = subject[axis] + Math.min(subject[extent] / 2, reach);
    }
    return clamp(middle, reach, scene[extent] - reach);
  };
  return { x: along("x", "width"), y: along("y", "height"), scale: from.scale };
}
