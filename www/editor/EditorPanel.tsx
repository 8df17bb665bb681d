import "./editor.css";

import { PanelLeftClose } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { HeaderPipeline } from "../lessons/HeaderPipeline.tsx";
import { showsEditor, toggleEditor } from "../state/editor-room.ts";
import { person } from "../state/person.ts";
import { prefer } from "../state/preferences.ts";
import { problems, run } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { DraftsMenu } from "./DraftsMenu.tsx";
import { goToProblem, mountEditor } from "./editor.ts";
import { OpenButton } from "./OpenButton.tsx";
import { Problems } from "./Problems.tsx";

const LEAST_SHARE = 0.2;
const MOST_SHARE = 0.55;
const SHARE_PER_KEY: Record<string, number> = { ArrowLeft: -0.02, ArrowRight: 0.02 };

export function EditorPanel(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current) : undefined), []);
  const { editorShare } = person.preferences.value;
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
        <OpenButton />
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
      <div class="editor-host" ref={host} onFocusIn={() => (visit.isEditorWanted.value = true)} />
      <HeaderPipeline />
      <Problems problems={problems.value} warnings={run.value?.warnings ?? []} onPick={goToProblem} />
      <Divider share={editorShare} />
    </section>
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
