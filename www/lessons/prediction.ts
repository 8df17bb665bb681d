// Predict mode: the question that guards the next step.

import { batch, effect } from "@preact/signals";
import { liveQuery } from "../engine/live-query.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { Scene, SceneRequest } from "../engine/types.ts";
import { blocksOf, scenesOf, selectedBlocks } from "../state/blocks.ts";
import { person } from "../state/person.ts";
import { nextStop, picture, readable, type Run, step } from "../state/results.ts";
import { furthestStep, goTo } from "../state/stepping.ts";
import { visit } from "../state/visit.ts";

export interface Choice {
  label: string;
  isRight: boolean;
  block?: number;
}

export interface Question {
  step: number;
  text: string;
  choices: Choice[];
  /** The answer is the set of all right choices. Otherwise any one of them will do. */
  wantsAll?: boolean;
}

/** The student's picks for one step, and what was right. A presenter may move on without any. */
export interface Feedback {
  step: number;
  picks: Choice[] | null;
  right: Choice[];
  isRight: boolean;
}

/** A choice is a name or an expression, unless it starts as a sentence does. */
function asCode(label: string): string {
  return /^[A-Z][a-z]+,/.test(label) ? label : `\`${label}\``;
}

function either(labels: [string, string], isFirst: boolean): Choice[] {
  return labels.map((label, index) => ({ label, isRight: isFirst === (index === 0) }));
}

/** What the user has folded is drawn in full, so that a fold changes neither the choices nor the answer. */
async function sceneAt(run: Run, request: SceneRequest): Promise<Scene | undefined> {
  const unfolded = { ...request, foldedBlocks: [], foldedLoops: [], isSlide: false };
  return scenesOf(await laboratory.ask(run.program, "draw", "graph", unfolded))[0];
}

/** Gives the step's own question, else one about its verdict, else one about where it changes the program. */
async function pose(run: Run, request: SceneRequest, next: number): Promise<Question> {
  const entry = run.steps[next - 1];
  if (entry?.question) {
    const choices = entry.question.choices.map((choice) => ({ ...choice, label: asCode(choice.label) }));
    return { ...entry.question, choices, step: next };
  }
  const isItsOwn = ({ step, stage, under }: Run["decisions"][number]): boolean =>
    step === next && stage === entry?.anchor.stage && under === null;
  const decision = run.decisions.find((it) => isItsOwn(it) && it.ledgers.length > 0);
  if (decision) {
    const text = `Is \`${decision.subject.text}\` worth transforming, by the costs of ${decision.pass}?`;
    return {
      step: next,
      text,
      choices: either(["Transform it", "Leave it alone"], decision.verdict === "transformed"),
    };
  }
  const nothing = { step: next, text: "", choices: [] };
  if (!entry?.changesIr) return nothing;
  const now = await sceneAt(run, request);
  const then = await sceneAt(run, { ...request, step: next, summary: null, function: null });
  const blocks = then ? blocksOf(then) : [];
  const changed = blocks.filter(({ mark }) => mark !== "kept");
  const ids = changed.map((block) => (block.mark === "cloned" ? block.origin : block.id));
  const choices = (now?.graphs ?? []).flatMap((graph, _, { length }) =>
    graph.blocks
      .filter(({ mark }) => mark !== "removed")
      .map(({ id, name }) => ({
        label: length > 1 ? `%${name} in @${readable(graph.function)}` : `%${name}`,
        isRight: ids.includes(id),
        block: id,
      })),
  );
  if (choices.every(({ isRight }) => isRight) || choices.every(({ isRight }) => !isRight)) return nothing;
  const pass = run.outline.stages[entry.anchor.stage]?.pass;
  return {
    step: next,
    text: `Which block has code for ${pass} to work on next? Pick one, here or in the graph.`,
    choices,
  };
}

export const question = liveQuery(
  () => {
    const shown = picture.value;
    const next = nextStop.value?.step;
    const isGuarded = next !== undefined && next > furthestStep.value && shown?.request.step === step.value;
    return isGuarded ? { ...shown, next } : null;
  },
  ({ run, request, next }) => pose(run, request, next),
);

// A step that has nothing to ask about is not held back.
effect(() => {
  const asked = question.isPending.value ? undefined : question.reply.value?.answer;
  if (asked?.choices.length === 0 && asked.step === nextStop.peek()?.step)
    visit.unlockedStep.value = asked.step;
});

function reveal(next: number, picks: Choice[] | null): void {
  const asked = question.isPending.value ? undefined : question.reply.value?.answer;
  const right = asked?.choices.filter(({ isRight }) => isRight) ?? [];
  const isComplete = !asked?.wantsAll || picks?.length === right.length;
  const isRight = picks !== null && isComplete && picks.every((pick) => pick.isRight);
  batch(() => {
    visit.feedback.value = asked?.choices.length ? { step: next, picks, right, isRight } : null;
    visit.selection.value = null;
    visit.unlockedStep.value = next;
    goTo({ step: next, summary: null });
  });
}

export function answer(picks: Choice[]): void {
  const asked = question.reply.value?.answer;
  if (asked && !question.isPending.value) reveal(asked.step, picks);
}

/** A class answers aloud, and a clicker cannot pick. So for a presenter, Next gives the answer and the step. */
export function moveOn(): void {
  const next = nextStop.value;
  if (person.isPresenting.value && next && next.step > furthestStep.value) reveal(next.step, null);
  else goTo(next);
}

visit.selection.subscribe((picked) => {
  if (picked?.from !== "graph") return;
  const asked = question.reply.value?.answer;
  // The engine's own choices know a block only by its name.
  const names = selectedBlocks.peek().flatMap(({ name }) => [asCode(name), asCode(`%${name}`)]);
  const isPicked = ({ block, label }: Choice): boolean =>
    block === undefined ? names.includes(label) : block === picked.block;
  const choice = asked?.wantsAll ? undefined : asked?.choices.find(isPicked);
  if (choice) answer([choice]);
});
