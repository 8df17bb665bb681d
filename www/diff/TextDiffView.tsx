import "./diff.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DiffLine, TextDiff, Token } from "../engine/types.ts";
import { comesFrom, litCLine } from "../state/c-lines.ts";
import { visit } from "../state/visit.ts";
import { hoverHandlers, useLight } from "../widgets/lights.ts";
import { MARKS } from "../widgets/marks.ts";
import { pointAt, pointAtNothing } from "../widgets/pointing.ts";
import { count } from "../widgets/words.ts";
import { type Hunk, hunksOf } from "./folding.ts";

/** Where to scroll to, best first. */
const LANDMARKS = [".is-pointed-at", '.diff-line:not([data-mark="kept"])', ".is-in-focus", ".diff-line"];

export function TextDiffView({ diff }: { diff: TextDiff }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = scroller.current;
    const line = LANDMARKS.map((selector) => box?.querySelector<HTMLElement>(selector)).find(Boolean);
    if (!box || !line) return;
    const isInView =
      line.offsetTop >= box.scrollTop && line.offsetTop < box.scrollTop + box.clientHeight * 0.7;
    if (!isInView) box.scrollTop = line.offsetTop - box.clientHeight / 4;
  }, [diff]);

  const hunks = hunksOf(diff.lines, (line) => line.mark !== "kept" || line.inFocus || isPointedAt(line));
  return (
    <div class="diff" ref={scroller} role="region" aria-label="Text diff" tabIndex={0}>
      {hunks.map((hunk) => (
        <HunkView key={hunk.start} hunk={hunk} />
      ))}
    </div>
  );
}

function isPointedAt(line: DiffLine): boolean {
  return line.id !== null && line.id === visit.pointedAt.value;
}

function HunkView({ hunk }: { hunk: Hunk }): JSX.Element {
  const [isUnfolded, setUnfolded] = useState(false);
  if (hunk.isFolded && !isUnfolded) {
    return (
      <button class="diff-fold" onClick={() => setUnfolded(true)}>
        Show {count(hunk.lines.length, "unchanged line")}
      </button>
    );
  }
  return (
    <>
      {hunk.lines.map((line, index) => (
        <Line key={index} line={line} />
      ))}
    </>
  );
}

function Line({ line }: { line: DiffLine }): JSX.Element {
  // As in any diff, the old text of a changed or moved line reads as removed.
  const mark = line.after === null ? "removed" : line.mark;
  return (
    <div
      class={`diff-line ${line.inFocus ? "is-in-focus" : ""} ${isPointedAt(line) ? "is-pointed-at" : ""}`}
      data-mark={mark}
      data-lit={comesFrom(line, litCLine.value) || undefined}
      onPointerLeave={pointAtNothing}
    >
      <span class="diff-number">{line.before}</span>
      <span class="diff-number">{line.after}</span>
      <span class="diff-sign">{MARKS[mark].sign}</span>
      <span>
        {line.tokens.map((token, index) => (
          <Word key={index} token={token} line={line} />
        ))}
      </span>
    </div>
  );
}

function Word({ token, line }: { token: Token; line: DiffLine }): JSX.Element {
  return (
    <span
      class={`token-${token.kind}`}
      data-differs={token.differs || undefined}
      data-light={useLight(token)}
      onPointerMove={(event) => pointAt(line, token, event)}
      {...hoverHandlers(token)}
    >
      {token.text}
    </span>
  );
}
