import "./editor.css";

import { PanelLeftClose } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../engine/types.ts";
import { HeaderPipeline } from "../lessons/HeaderPipeline.tsx";
import { LevelMenu } from "../llvm/LevelMenu.tsx";
import { diagnostics, hasCErrors } from "../state/compiling.ts";
import { doc } from "../state/document.ts";
import { chooseTab, showsEditor, toggleEditor } from "../state/editor-room.ts";
import { person } from "../state/person.ts";
import { prefer } from "../state/preferences.ts";
import { problems, run } from "../state/results.ts";
import { task } from "../state/task.ts";
import { taskCode } from "../state/task-code.ts";
import { type Tab, visit } from "../state/visit.ts";
import { DraftsMenu } from "./DraftsMenu.tsx";
import { goTo } from "./basics.ts";
import { cEditor, mountCEditor } from "./c-editor.ts";
import { CompileStatus } from "./CompileStatus.tsx";
import { irEditor, mountIrEditor } from "./ir-editor.ts";
import { OpenButton } from "./OpenButton.tsx";
import { Problems } from "./Problems.tsx";
import { sourceProblems } from "./source-problems.ts";

const LEAST_SHARE = 0.2;
const MOST_SHARE = 0.55;
/** A task's header needs this much to be read. */
const TASK_SHARE = 0.4;
const SHARE_PER_KEY: Record<string, number> = { ArrowLeft: -0.02, ArrowRight: 0.02 };

export function EditorPanel(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const tab = visit.tab.value;
  useLayoutEffect(() => {
    if (!host.current) return undefined;
    return tab === "c" ? mountCEditor(host.current) : mountIrEditor(host.current);
  }, [tab]);
  const editorShare = Math.max(person.preferences.value.editorShare, doc.editsTask.value ? TASK_SHARE : 0);
  return (
    <section
      class="editor"
      aria-label="Editor"
      hidden={!showsEditor.value}
      style={{ "--share": editorShare }}
    >
      <div class="panel-bar">
        <Tabs />
        <span class="spacer" />
        <LevelMenu />
        <OpenButton />
        <DraftsMenu />
        <button
          class="button icon"
          aria-label="Hide the editor"
          title="Give the graph more room (e)"
          onClick={toggleEditor}
        >
          <PanelLeftClose />
        </button>
      </div>
      <div class="editor-host" ref={host} onFocusIn={() => (visit.isEditorWanted.value = true)} />
      <HeaderPipeline />
      <TaskNote />
      <CompileStatus />
      {tab === "c" &&
      problems.value.length === 0 &&
      (hasCErrors.value || sourceProblems.value.length === 0) ? (
        <Problems
          problems={diagnostics.value}
          warnings={[]}
          onPick={(it) => goTo(cEditor.view, it)}
          isPlain
        />
      ) : (
        <Problems
          problems={sourceProblems.value}
          warnings={run.value?.warnings ?? []}
          onPick={goToIrProblem}
        />
      )}
      <Divider share={editorShare} />
    </section>
  );
}

function TaskNote(): JSX.Element | null {
  const tasks = task.value && taskCode();
  return tasks && <tasks.TaskBanner />;
}

function Tabs(): JSX.Element {
  const tabs: [Tab, string][] = [
    ["c", visit.compilation.value?.language ?? "C"],
    ["ir", "IR"],
  ];
  return (
    <div class="views" role="group" aria-label="Language">
      {tabs.map(([tab, label]) => (
        <button key={tab} aria-pressed={visit.tab.value === tab} onClick={() => chooseTab(tab)}>
          {label}
        </button>
      ))}
    </div>
  );
}

function goToIrProblem(problem: Problem): void {
  visit.tab.value = "ir";
  // The editor is on the page only once its tab has been drawn.
  setTimeout(() => goTo(irEditor.view, problem));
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
