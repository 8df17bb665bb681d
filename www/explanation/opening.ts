// What stands beside the input, where no step has anything to say.

import type { LogOutline } from "../engine/types.ts";
import { lesson } from "../lessons/lesson.ts";
import { doc } from "../state/document.ts";
import { person } from "../state/person.ts";
import { nextStop, keptFunction, type Run } from "../state/results.ts";
import { hasResult, isLong } from "../state/stops.ts";
import { count } from "../widgets/words.ts";

interface Words {
  title: string;
  text: string;
}

/** A lesson's own words, and for any that it lacks, a summary of the run. */
export function opening(run: Run): Words {
  const { title = "", watch = "" } = lesson.value ?? {};
  const fallback = summary(run);
  return { title: title || fallback.title, text: watch || fallback.text };
}

function summary(run: Run): Words {
  const { outline, steps, program } = run;
  if (program.source.trim() === "")
    return { title: "No program yet", text: "The steps appear once there is a program without errors." };
  if (outline.log) return aboutLog(run, outline.log);
  if (outline.stages.length === 0)
    return { title: "No pass yet", text: "Add a pass at the top to see what it does to this program." };
  if (nextStop.value === undefined) {
    const where = keptFunction.value === null ? "" : ` in @${keptFunction.value}`;
    return { title: "Nothing to do", text: `The passes change nothing${where}.` };
  }
  const idle =
    outline.idleStage === null || person.isPredicting.value ? undefined : outline.stages[outline.idleStage];
  if (idle) {
    const text = hasResult(run)
      ? `The other passes do change the program. This run takes ${count(steps.length, "step")}.`
      : `This run takes ${count(steps.length, "step")}, but only to prepare, or to try something in vain.`;
    return { title: `${idle.pass} changes nothing`, text };
  }
  const skipping = isLong(run) ? " Where a pass only looks and changes nothing, its steps are skipped." : "";
  return {
    title: doc.c.value === null ? "Your IR" : "Your program",
    text: `This is the program before any pass. The pipeline takes ${count(steps.length, "step")} on it.${skipping}`,
  };
}

function aboutLog({ steps, warnings }: Run, { inside }: LogOutline): Words {
  if (inside)
    return {
      title: `Before ${inside.pass}`,
      text: "This is what LLVM's pass was given. Ours works on it now, and the last step compares the two results.",
    };
  const level = doc.clangLevel.value;
  const sentences = [
    steps.length === 0
      ? "No pass in this log changed anything."
      : `This is the program at the start. The log has ${count(steps.length, "step")}: one for each pass that changed or said something.`,
    level !== null &&
      "This clang has no x86 back end and uses generic costs, so yours may inline, unroll and vectorize otherwise.",
    ...warnings,
  ];
  return {
    title: level === null ? "LLVM's run" : `LLVM's ${level}`,
    text: sentences.filter(Boolean).join(" "),
  };
}
