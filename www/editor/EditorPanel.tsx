import "./editor.css";

import { CircleAlert, PanelLeftClose, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEditorWanted, showsEditor, toggleEditor } from "../state/editor-room.ts";
import { prefer, preferences } from "../state/preferences.ts";
import { problems, run } from "../state/results.ts";
import { Prose } from "../widgets/Prose.tsx";
import { DraftsMenu } from "./DraftsMenu.tsx";
import { goToProblem, mountEditor } from "./editor.ts";

const LEAST_SHARE = 0.2;
const MOST_SHARE = 0.55;
const SHARE_PER_KEY: Record<string, number> = { ArrowLeft: -0.02, ArrowRight: 0.02 };

export function EditorPanel(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current) : undefined), []);
  const { editorShare } = preferences.value;
  return (
    <section
      class="editor"
      aria-label="Editor"
      hidden={!showsEditor.value}
      style={{ "--share": editorShare }}
    >
      <div class="panel-bar">
        <h2 class="eyebrow">Input IR</h2>
        <span class="spacer" />
        <DraftsMenu />
        <button
          class="button"
          aria-label="Hide the editor"
          title="Give the graph more room (e)"
          onClick={toggleEditor}
        >
          <PanelLeftClose /> Hide
        </button>
      </div>
      <div class="editor-host" ref={host} onFocusIn={() => (isEditorWanted.value = true)} />
      <Problems />
      <Divider share={editorShare} />
    </section>
  );
}

function Problems(): JSX.Element {
  return (
    <ul class="problems" aria-label="Problems" aria-live="polite">
      {problems.value.map((problem, index) => (
        <li key={index}>
          <button onClick={() => goToProblem(problem)}>
            <CircleAlert />
            <span>
              {problem.place && (
                <strong>
                  Line {problem.place.line}, column {problem.place.column}:{" "}
                </strong>
              )}
              <Prose text={problem.message} />
            </span>
          </button>
        </li>
      ))}
      {problems.value.length === 0 &&
        run.value?.warnings.map((warning) => (
          <li key={warning} class="warning">
            <TriangleAlert />
            <span>
              <Prose text={warning} />
            </span>
          </li>
        ))}
    </ul>
  );
}

function Divider({ share }: { share: number }): JSX.Element {
  const resize = (wanted: number): void =>
    prefer({ editorShare: Math.min(MOST_SHARE, Math.max(LEAST_SHARE, wanted)) });
  return (
    <div
      class="divider"
      role="separator"
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuenow={Math.round(share * 100)}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) resize(clientX / innerWidth);
      }}
      onKeyDown={(event) => {
        const change = SHARE_PER_KEY[event.key];
        if (change === undefined) return;
        event.preventDefault();
        resize(share + change);
      }}
    />
  );
}
