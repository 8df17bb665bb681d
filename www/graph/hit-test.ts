// Finds what is under the pointer from the scene's geometry, so that rows and words need no listeners of their own.

import type { Point, Rect, Row, Scene, Signature, Token } from "../engine/types.ts";
import { blocksOf } from "../state/blocks.ts";
import { pointAt, pointAtNothing } from "../widgets/pointing.ts";

function holds({ x, y, width, height }: Rect, point: Point): boolean {
  return x <= point.x && point.x < x + width && y <= point.y && point.y < y + height;
}

function tokenAt({ tokens }: Row, column: number): Token | undefined {
  let end = 0;
  for (const token of column >= 0 ? tokens : []) {
    end += Array.from(token.text).length;
    if (column < end) return token;
  }
  return undefined;
}

/** `point` is in the scene's coordinates. */
export function pointIntoScene(scene: Scene, point: Point, event: PointerEvent): void {
  const { grid } = scene;
  const boxes: (Signature & { cLines?: number[] })[] = [
    ...blocksOf(scene),
    ...scene.graphs.map(({ signature }) => signature),
  ];
  const box = boxes.find(({ rect }) => holds(rect, point));
  const row = box?.rows.find(({ y }) => y <= point.y && point.y < y + grid.rowHeight);
  if (!box) {
    pointAtNothing();
  } else if (row) {
    // A long line goes on in the next rows, and its opcode is in the first.
    const line = box.rows
      .filter(({ id, role }) => id === row.id && role === row.role)
      .flatMap((it) => it.tokens);
    const token = tokenAt(row, (point.x - box.rect.x - grid.padding) / grid.charWidth);
    pointAt({ tokens: line, cLines: row.cLines }, token, event);
  } else {
    pointAt({ tokens: [], cLines: box.cLines }, undefined, event);
  }
}
