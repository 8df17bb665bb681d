// All that `import "stepopt"` gives. Whatever is here must keep working, so it has types of its own and
// passes on nothing that is only meant for the page. `docs/api.md` is its manual.

import { encodeLink, linkToInput, type Outcome, parsePipeline, pipelineWarnings, Playground } from "#engine";
import { setExam } from "./grading/exam.ts";
import { gradeText } from "./grading/files.ts";

export interface Step {
  /** From one. */
  number: number;
  pass: string;
  /** A stable code, as in `unswitch.clone-loop`. */
  kind: string;
  function: string;
  title: string;
  text: string;
  changesIr: boolean;
}

export interface Decision {
  /** It is about the module after this step. */
  step: number;
  pass: string;
  function: string;
  subject: string;
  verdict: "transformed" | "leftAlone";
  /** A stable code, as in `unswitch.too-costly`. */
  reason: string;
  text: string;
  /** Each cost, and the limit that it is held against. */
  ledgers: { title: string; total: number; limit: number }[];
}

export interface Run {
  steps: Step[];
  decisions: Decision[];
  /** What was mended or dropped on reading, and the parameters of `opt` that have no effect here. */
  warnings: string[];
  /** The module after that many steps: 0 is the input. Without a number, the result. */
  ir(step?: number): string;
}

export interface Comparison {
  function: string;
  agreement: "same" | "unknown" | "differs";
  text: string;
}

function record(source: string, passes: string) {
  const engine = new Playground();
  const { json } = engine.run(source, parsePipeline(passes), "llvm", null);
  const { outline, diagnostics, warnings } = JSON.parse(json) as Outcome;
  if (outline) return { engine, outline, warnings: [...warnings, ...pipelineWarnings(passes)] };
  engine.free();
  const lines = diagnostics.map(
    ({ place, message }) => (place ? `${place.line}:${place.column}: ` : "") + message,
  );
  throw new Error(lines.join("\n"));
}

/** Runs a pipeline, written as for `opt -passes=`. Throws an `Error` for bad IR or an unknown pass. */
export function run(source: string, passes: string): Run {
  const { engine, outline, warnings } = record(source, passes);
  const steps = outline.stages.flatMap(({ pass, steps }) =>
    steps.map(({ number, anchor, title, text, changesIr }) => {
      return { number, pass, kind: anchor.kind, function: anchor.function, title, text, changesIr };
    }),
  );
  const decisions = outline.stages
    .flatMap(({ pass, decisions }) => decisions.map((entry) => ({ pass, entry })))
    .sort((a, b) => a.entry.index - b.entry.index)
    .map(({ pass, entry }): Decision => {
      const { step, subject, verdict, reason, text } = entry;
      const ledgers = entry.ledgers.map(({ title, total, limit }) => ({ title, total, limit: limit.amount }));
      return { step, pass, function: entry.function, subject: subject.text, verdict, reason, text, ledgers };
    });
  function ir(step = steps.length): string {
    if (!Number.isInteger(step) || step < 0 || step > steps.length)
      throw new RangeError(`there is no step ${step}`);
    return engine.moduleText(step);
  }
  return { steps: steps.sort((a, b) => a.number - b.number), decisions, warnings, ir };
}

/**
 * Tests, on generated inputs, that each function of `before` does in `after` what it did.
 * Without `after`, it tests each `@tgt` of `before` against its `@src`.
 */
export function compare(before: string, after?: string): Comparison[] {
  const old = record(before, "").engine;
  const changed = after === undefined ? undefined : record(after, "").engine;
  const findings = changed ? old.compareWith(changed) : old.compareRewrites();
  old.free();
  changed?.free();
  if (!changed && findings.length === 0)
    throw new Error("give two modules, or one that defines @src and @tgt");
  return findings.map((it) => ({ function: it.function.slice(1), agreement: it.agreement, text: it.text }));
}

/** A link that opens the IR and the pipeline in the page at the address `page`, whose own fragment is dropped. */
export function link(source: string, passes: string, page = "http://127.0.0.1:4173/"): string {
  const [address] = page.split("#");
  return `${address}#${encodeLink(linkToInput(source, parsePipeline(passes)))}`;
}

export interface Grade {
  status: "pass" | "wrong" | "incomplete" | "unreadable" | "undecided";
  feedback: string;
  /** An answer that is not known to be right meets none. */
  goals: { goal: string; isMet: boolean }[];
}

export interface GradeOptions {
  /** The IR of programs that students have not seen, each under the name that feedback gives it. */
  programs?: Record<string, string>;
  /** The teacher's own analysis, for the programs whose facts have not been recorded. */
  reference?: string;
}

/** Grades one answer, which is its text or a link that holds it. Rejects only if the task cannot be used. */
export async function grade(task: string, answer: string, options: GradeOptions = {}): Promise<Grade> {
  const programs = Object.entries(options.programs ?? {}).map(([name, text]) => ({ name, text }));
  const reference = options.reference === undefined ? null : { name: "reference", text: options.reference };
  const exam = await setExam({ name: "task", text: task }, programs, reference);
  const { status, feedback, goals } = await gradeText(exam, answer);
  return { status, feedback, goals };
}
