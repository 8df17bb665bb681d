// Pan and zoom for one graph: by hand through d3-zoom, and by itself after each step.

import { interpolate } from "d3-interpolate";
import { select, type Selection } from "d3-selection";
import "d3-transition";
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "d3-zoom";
import type { Rect, Scene } from "../engine/types.ts";
import { isEmbedded } from "../state/mode.ts";
import { visit } from "../state/visit.ts";
import { afterPaint } from "../after-paint.ts";
import {
  frame,
  scaleToFit,
  scaleToFollow,
  type Viewpoint,
  startOf,
  subjectOf,
  visibleRect,
  type Window,
  windowOf,
} from "./framing.ts";
import { motionMilliseconds } from "./motion.ts";

const ZOOM_FACTOR = 1.3;
const ZOOM_MILLISECONDS = 150;

const mounted = new Set<Camera>();

function zoomAll(factor: number): void {
  visit.cameraMode.value = "manual";
  for (const camera of mounted) camera.zoomBy(factor);
}

function setMode(mode: "follow" | "fit"): void {
  visit.cameraMode.value = mode;
  for (const camera of mounted) camera.aim(true);
}

/** Commands for every graph on screen. */
export const cameras = {
  zoomIn: () => zoomAll(ZOOM_FACTOR),
  zoomOut: () => zoomAll(1 / ZOOM_FACTOR),
  pan(x: number, y: number): void {
    for (const camera of mounted) camera.panBy(x, y);
  },
  fit: () => setMode("fit"),
  follow: () => setMode("follow"),
};

export class Camera {
  private readonly svg: Selection<SVGSVGElement, unknown, null, undefined>;
  private readonly behavior = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.01, 6])
    .extent(() => [
      [0, 0],
      [this.window.width, this.window.height],
    ])
    .interpolate(interpolate)
    .clickDistance(4);
  private readonly resizes = new ResizeObserver(() => {
    this.window = windowOf(this.element);
    // A step that makes the editor give way is about to glide, so the graph only keeps its middle for now.
    if (this.cancelGlide && this.viewpoint) this.move(this.viewpoint, 0);
    else this.aim(false);
  });
  /** Kept, because measuring it in the middle of a step has the browser lay the page out once more. */
  private window: Window;
  /** The graph's own scene, then any that must be drawn at the same scale. */
  private scenes: Scene[] = [];
  /** Where the camera is, or where it is on its way to. */
  private viewpoint: Viewpoint | undefined;
  /** There is one while a glide waits for its step to be painted. */
  private cancelGlide: (() => void) | undefined;

  constructor(
    private readonly element: SVGSVGElement,
    /** It shows all of its scene, however small that makes the text. */
    private readonly isWhole: boolean,
    onMove: (transform: string, visible: Rect, scale: number) => void,
  ) {
    this.svg = select(element);
    this.window = windowOf(element);
    this.behavior.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      const viewpoint = this.viewpointOf(transform);
      if (sourceEvent) {
        if (viewpoint.scale !== this.viewpoint?.scale) visit.cameraMode.value = "manual";
        this.viewpoint = viewpoint;
      }
      onMove(transform.toString(), visibleRect(viewpoint, this.window), viewpoint.scale);
    });
    // In another page, the wheel and a finger scroll that page, unless they mean to zoom.
    if (isEmbedded)
      this.behavior.filter((event: MouseEvent & Partial<TouchEvent>) =>
        event.type === "wheel" ? event.ctrlKey : event.touches?.length !== 1 && !event.button,
      );
    this.svg.call(this.behavior);
    this.resizes.observe(element);
    mounted.add(this);
  }

  dispose(): void {
    this.cancelGlide?.();
    this.svg.interrupt();
    this.resizes.disconnect();
    mounted.delete(this);
  }

  /** A cut starts afresh, as for another function. Otherwise the camera glides, and no further than it must. */
  show(scenes: Scene[], isCut: boolean, subject?: Rect): void {
    this.cancelGlide?.();
    this.cancelGlide = undefined;
    this.scenes = scenes;
    if (isCut) this.viewpoint = undefined;
    const aim = (): void => {
      this.cancelGlide = undefined;
      this.aim(!isCut);
      if (subject) this.aim(!isCut, subject);
    };
    // A new scale has all text laid out again, so a glide starts with the blocks' motion, after the first frame.
    if (isCut || motionMilliseconds() === 0) aim();
    else this.cancelGlide = afterPaint(aim);
  }

  /** Brings `subject`, or else the step's focus, into view. */
  aim(glides: boolean, subject?: Rect): void {
    const { scenes, window } = this;
    const [scene] = scenes;
    if (!scene || window.width === 0 || window.height === 0) return;
    const chooseScale = visit.cameraMode.value === "fit" || this.isWhole ? scaleToFit : scaleToFollow;
    const keepsScale = visit.cameraMode.value === "manual" || subject !== undefined;
    const scale =
      (keepsScale ? this.viewpoint?.scale : undefined) ??
      Math.min(...scenes.map((each) => chooseScale(each, window)));
    const from = { ...(this.viewpoint ?? startOf(scene)), scale };
    this.move(
      frame(scene, subject ?? subjectOf(scene, scale, window), from, window),
      glides ? motionMilliseconds() : 0,
    );
  }

  zoomBy(factor: number): void {
    const viewpoint = this.viewpoint ?? this.viewpointOf(zoomTransform(this.element));
    const [least, most] = this.behavior.scaleExtent();
    const scale = Math.min(most, Math.max(least, viewpoint.scale * factor));
    this.move({ ...viewpoint, scale }, Math.min(ZOOM_MILLISECONDS, motionMilliseconds()));
  }

  /** In thirds of the window. */
  panBy(right: number, down: number): void {
    if (!this.viewpoint) return;
    const { x, y, scale } = this.viewpoint;
    const { width, height } = this.window;
    const viewpoint = { x: x + (right * width) / 3 / scale, y: y + (down * height) / 3 / scale, scale };
    this.move(viewpoint, Math.min(ZOOM_MILLISECONDS, motionMilliseconds()));
  }

  private viewpointOf(transform: ZoomTransform): Viewpoint {
    const [x, y] = transform.invert([this.window.width / 2, this.window.height / 2]);
    return { x, y, scale: transform.k };
  }

  private move(viewpoint: Viewpoint, milliseconds: number): void {
    this.viewpoint = viewpoint;
    const { width, height } = this.window;
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(viewpoint.scale)
      .translate(-viewpoint.x, -viewpoint.y);
    this.behavior.transform(
      milliseconds > 0 ? this.svg.transition().duration(milliseconds) : this.svg,
      transform,
    );
  }
}
