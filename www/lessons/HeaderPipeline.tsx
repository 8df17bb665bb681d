// A lesson's pipeline is applied when its file is opened. Once the two differ, a button offers the header's.

import type { JSX } from "preact";
import type { OptionValue, Scope, Stage } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { program } from "../state/program.ts";
import { changePipeline } from "../state/history.ts";
import { catalog } from "../state/library.ts";
import { run } from "../state/results.ts";
import { isSameData } from "../state/store.ts";

/** A stage with every option written out, since one at its default may be given or left out. */
function inFull({
  pass,
  options,
  sharesLoopWalk = false,
  within = [],
}: Stage): [string, boolean, Scope[], OptionValue[]] {
  const known = catalog.passes.find(({ name }) => name === pass)?.options ?? [];
  return [pass, sharesLoopWalk, within, known.map((option) => options[option.name] ?? option.default)];
}

export function HeaderPipeline(): JSX.Element | null {
  const lesson = run.value?.program === program.value ? run.value.lesson : null;
  if (!lesson?.stages.length || isSameData(lesson.stages.map(inFull), doc.stages.value.map(inFull)))
    return null;
  return (
    <div class="banner" role="status">
      <p>The opening comment names another pipeline.</p>
      <button class="button outlined" onClick={() => changePipeline(lesson.stages)}>
        Use that pipeline
      </button>
    </div>
  );
}
