// The task's words, and under them the answer, the C or the help.

import type { Extension } from "@codemirror/state";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { StartOver } from "../attempt/AttemptEditor.tsx";
import { useAttemptEditor } from "../attempt/attempt-editor.ts";
import { VersionsMenu } from "../attempt/VersionsMenu.tsx";
import { cLanguage } from "../editor/c-highlighting.ts";
import { llvm } from "../editor/highlighting.ts";
import { Problems } from "../editor/Problems.tsx";
import type { AnswerKind, TaskEntry } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { grade } from "./grading.ts";
import { Help } from "./Help.tsx";
import { javascript } from "./javascript.ts";
import { Feedback } from "./StatusMark.tsx";

const LANGUAGES: Record<AnswerKind, Extension> = {
  transformation: llvm,
  analysis: javascript,
  rules: [llvm, EditorView.lineWrapping],
};

export function AnswerEditor({ task }: { task: TaskEntry }): JSX.Element {
  const { problems, log = [] } = grade.value ?? {};
  const { host, startOver, goToProblem } = useAttemptEditor("Your answer", LANGUAGES[task.kind], problems);
  const [tab, setTab] = useState("Answer");
  const c = doc.c.value;
  return (
    <section class="editor attempt-editor answer-editor" aria-label="Task">
      <div class="statement" tabIndex={0}>
        {task.statement.map((text) => (
          <p key={text}>
            <Feedback text={text} />
          </p>
        ))}
      </div>
      <div class="panel-bar">
        <div class="views" role="group" aria-label="Show">
          {["Answer", ...(c === null ? [] : ["C"]), "Help"].map((name) => (
            <button key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </div>
        <span class="spacer" />
        <VersionsMenu />
        <StartOver onClick={startOver} />
      </div>
      <div class="editor-host" ref={host} hidden={tab !== "Answer"} />
      {tab === "C" && <SourceInC c={c ?? ""} />}
      {tab === "Help" && <Help kind={task.kind} />}
      {tab === "Answer" && (
        <Problems
          problems={problems ?? []}
          warnings={[]}
          onPick={goToProblem}
          isPlain={task.kind === "analysis"}
        />
      )}
      {tab === "Answer" && log.length > 0 && (
        <pre class="console" role="log" aria-label="Console" aria-live="off" tabIndex={0}>
          {log.join("\n")}
        </pre>
      )}
    </section>
  );
}

function SourceInC({ c }: { c: string }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const label = EditorView.contentAttributes.of({ "aria-label": "The task's C" });
    const view = new EditorView({
      doc: c,
      extensions: [cLanguage, lineNumbers(), EditorState.readOnly.of(true), label],
    });
    host.current?.append(view.dom);
    return () => view.destroy();
  }, [c]);
  return <div class="editor-host" ref={host} />;
}
