import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { llvm } from "../editor/highlighting.ts";
import { Problems } from "../editor/Problems.tsx";
import { attemptText, startingText } from "../state/attempts.ts";
import { judging } from "./attempt.ts";
import { useAttemptEditor } from "./attempt-editor.ts";
import { VersionsMenu } from "./VersionsMenu.tsx";

export function AttemptEditor(): JSX.Element {
  const problems = judging.reply.value?.answer?.problems;
  const { host, startOver, goToProblem } = useAttemptEditor("Your version", llvm, problems);
  return (
    <section class="editor attempt-editor" aria-label="Editor of your version">
      <div class="panel-bar">
        <h2 class="eyebrow">Your version</h2>
        <span class="spacer" />
        <VersionsMenu />
        <StartOver onClick={startOver} />
      </div>
      <div class="editor-host" ref={host} />
      <Problems problems={problems ?? []} warnings={[]} onPick={goToProblem} />
    </section>
  );
}

export function StartOver({ onClick }: { onClick: () => void }): JSX.Element {
  return (
    <button
      class="button"
      title="Begin afresh. Undo brings your version back."
      disabled={attemptText.value === startingText.value}
      onClick={onClick}
    >
      <RotateCcw /> Start over
    </button>
  );
}
