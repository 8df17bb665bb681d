// Predict mode: the question that guards the next step.

import { batch } from "@preact/signals";
import { liveQuery } from "../engine/live-query.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { BlockBox, Scene, SceneRequest } from "../engine/types.ts";
import { blocksOf, isInFocus, scenesOf } from "../state/blocks.ts";
import { person } from "../state/person.ts";
import { nextStop, picture, readable, type Run, step } from "../state/results.ts";
import { furthestStep, goTo } from "../state/stepping.ts";
import { visit } from "../state/visit.ts";

export interface Choice {
  label: string;
  isRight: boolean;
  block?: number;
}

interface Question {
  step: number;
  text: string;
  choices: Choice[];
}

/** The student's pick for one step, and what was right. A presenter may move on without a pick. */
export interface Feedback {
  step: number;
  pick: Choice | null;
  right: Choice[];
}

function either(labels: [string, string], isFirst: boolean): Choice[] {
  return labels.map((label, index) => ({ label, isRight: isFirst === (index === 0) }));
}

/** What the user has folded is drawn in full, so that a fold changes neither the choices nor the answer. */
async function sceneAt(run: Run, request: SceneRequest): Promise<Scene | undefined> {
  const unfolded = { ...request, foldedBlocks: [], foldedLoops: [], isSlide: false };
  return scenesOf(await laboratory.ask(run.program, "draw", "graph", unfolded))[0];
}

/** The verdict where the step has one, else its block, else whether it changes anything. */
async function pose(run: Run, request: SceneRequest, next: number): Promise<Question> {
  const entry = run.steps[next - 1];
  const isItsOwn = ({ step, stage, under }: Run["decisions"][number]): boolean =>
    step === next && stage === entry?.anchor.stage && under === null;
  const decision = run.decisions.find((it) => isItsOwn(it) && it.ledgers.length > 0);
  if (decision) {
    const text = `Next, ${decision.pass} weighs \`${decision.subject.text}\`. What will it decide?`;
    return {
      step: next,
      text,
      choices: either(["Transform it", "Leave it alone"], decision.verdict === "transformed"),
    };
  }
  const now = await sceneAt(run, request);
  const then = await sceneAt(run, { ...request, step: next, summary: null, function: null });
  const blocks = then ? blocksOf(then) : [];
  const changed = blocks.filter(({ mark }) => mark !== "kept");
  const ids = (changed.length > 0 ? changed : blocks.filter(isInFocus)).map((block: BlockBox) =>
    block.mark === "cloned" ? block.origin : block.id,
  );
  const choices = (now?.graphs ?? []).flatMap((graph, _, { length }) =>
    graph.blocks
      .filter(({ mark }) => mark !== "removed")
      .map(({ id, name }) => ({
        label: length > 1 ? `%${name} in @${readable(graph.function)}` : `%${name}`,
        isRight: ids.includes(id),
        block: id,
      })),
  );
  if (choices.some(({ isRight }) => isRight) && choices.some(({ isRight }) => !isRight)) {
    const verb = changed.length > 0 ? "change or copy" : "point at";
    return {
      step: next,
      text: `Which block will the next step ${verb}? Pick one, here or in the graph.`,
      choices,
    };
  }
  const text = "Will the next step change the IR?";
  return { step: next, text, choices: either(["It changes it", "It only looks"], entry?.changesIr === true) };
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

function reveal(next: number, pick: Choice | null): void {
  const asked = question.isPending.value ? undefined : question.reply.value?.answer;
  const right = asked?.choices.filter(({ isRight }) => isRight);
  batch(() => {
    visit.feedback.value = right ? { step: next, pick, right } : null;
    visit.selection.value = null;
    visit.unlockedStep.value = next;
    goTo({ step: next, summary: null });
  });
}

export function answer(pick: Choice): void {
  const asked = question.reply.value?.answer;
  if (asked && !question.isPending.value) reveal(asked.step, pick);
}

/** A class answers aloud, and a clicker cannot pick. So for a presenter, Next gives the answer and the step. */
export function moveOn(): void {
  const next = nextStop.value;
  if (person.isPresenting.value && next && next.step > furthestStep.value) reveal(next.step, null);
  else goTo(next);
}

visit.selection.subscribe((picked) => {
  if (picked?.from !== "graph") return;
  const choice = question.reply.value?.answer?.choices.find(({ block }) => block === picked.block);
  if (choice) answer(choice);
});
