// What the user has put on the page. A link holds exactly this.

import { batch, computed, signal } from "@preact/signals";
import type { Analysis, Link, Program, Stage, StepAnchor, View } from "../engine/types.ts";

export const source = signal("");
export const stages = signal<Stage[]>([]);
export const view = signal<View>("graph");
export const detail = signal(false);
/** Probabilities are drawn at every step, and not only at those that are about them. */
export const heat = signal(false);
export const analysis = signal<Analysis | null>(null);

/** The function that the user keeps to. Without one, the view follows the steps. */
export const chosenFunction = signal<string | null>(null);

/** The step that the user last went to. It outlives edits, even those that do away with the step for a while. */
export const wantedStep = signal<StepAnchor | null>(null);

/** Counts the documents opened, which tells a new document from an edit of the old one. */
export const opening = signal(0);

export const program = computed<Program>(() => ({ source: source.value, stages: stages.value }));

export function linkToInput({ source, stages }: Program): Link {
  return {
    source,
    stages,
    view: "graph",
    detail: false,
    heat: false,
    analysis: null,
    function: null,
    step: null,
  };
}

export function open(link: Link): void {
  batch(() => {
    // The editor knows one kind of line end, and the engine's offsets must be the editor's.
    source.value = link.source.replace(/\r\n?/g, "\n");
    stages.value = [...link.stages];
    view.value = link.view;
    detail.value = link.detail;
    heat.value = link.heat;
    // A draft is stored as it was written, so it may lack a field that links have gained.
    analysis.value = link.analysis ?? null;
    chosenFunction.value = link.function;
    wantedStep.value = link.step;
    opening.value++;
  });
}
