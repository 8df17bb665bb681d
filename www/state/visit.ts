// The visit: all that lasts only while one document is open. Opening another replaces it whole.
//
// Some fields end sooner, with the step or with the run. A field's group says when, and nothing else resets it.

import type { Diagnostic, Language, Level } from "../clang/types.ts";
import type { AttemptReport, Counts, FactChoice, Link, StepAnchor, TypedArguments } from "../engine/types.ts";
import type { Feedback } from "../lessons/prediction.ts";
import type { Draft } from "./drafts.ts";
import { assign, storeOf } from "./store.ts";

/** The editor has a tab for each of the document's texts. */
export type Tab = "c" | "ir";

/** A block picked in the graph, or a line picked in the IR or in the C. Each panel shows what another picked. */
export type Selection = { from: "graph"; block: number } | { from: "editor" | "c"; line: number };

/** These point into one picture, so they end with the step and with the run. */
interface ForPicture {
  /** The value or block under the pointer. Its family is its original and all the clones. */
  hovered: { id: number; family?: number } | null;
  /** The lines of the C that the row or block under the pointer comes from. */
  hoveredCLines: number[] | null;
  /** The block or instruction that a decision points at. */
  pointedAt: number | null;
  /** The fact of a data-flow set whose path is drawn. */
  chosenFact: FactChoice | null;
  /** The edge whose number was clicked, by its blocks' ids, and where in the window that was. */
  pickedEdge: { function: string; from: number; to: number; x: number; y: number } | null;
}

const NEW_PICTURE: ForPicture = {
  hovered: null,
  hoveredCLines: null,
  pointedAt: null,
  chosenFact: null,
  pickedEdge: null,
};

/** These end when the user goes to another step. They outlive an edit. */
interface ForStep {
  /** The key of the decision whose slider is being moved. Each new run opens at that decision's step. */
  tunedDecision: string | null;
}

const NEW_STEP: ForStep = {
  tunedDecision: null,
};

/** These hold ids and numbers of steps, which mean nothing in another run. */
interface ForRun {
  /** The blocks of the attempt's graph that the user has unfolded. */
  unfoldedInAttempt: number[];
  /** While there are any, they are drawn in place of probabilities. */
  laidCounts: Counts | null;
  /** The furthest step that predict mode has revealed. */
  unlockedStep: number;
  /** The step at which the next run opens, where that has no anchor yet. */
  wantedNumber: number | null;
  feedback: Feedback | null;
}

const NEW_RUN: ForRun = {
  unfoldedInAttempt: [],
  laidCounts: null,
  unlockedStep: 0,
  wantedNumber: null,
  feedback: null,
};

export interface Visit extends ForPicture, ForStep, ForRun {
  /** Counts the visits. As a component's key, it makes the component's own state end with the visit. */
  id: number;
  /** The step that the user last went to. It outlives edits, even those that do away with the step for a while. */
  wantedStep: StepAnchor | null;
  isPlaying: boolean;
  selection: Selection | null;
  /** Who picks the scale: the step, the whole graph, or the user. In all three the step stays in view. */
  cameraMode: "follow" | "fit" | "manual";
  /** What is typed into Find. */
  findQuery: string;
  notices: string[];
  showsHandout: boolean;
  /** The exercise of the last lesson that was true of the document. */
  exercise: string;

  tab: Tab;
  /** The line of the C that the pointer is on. */
  hoveredCLine: number | null;
  /**
   * There is one from when the user asks for the C to be compiled until it has been. A new one starts afresh.
   * With a level, it asks for the log of LLVM's passes.
   */
  compileRequest: { level?: Level } | null;
  /** What clang last said, and of which text. */
  compilation: { c: string; diagnostics: Diagnostic[]; language: Language } | null;
  /** Why clang could not be asked. */
  compileFailure: string | null;

  /** The user has used or asked for the editor. */
  isEditorWanted: boolean;
  /** A step's picture was too wide to be read beside the editor. It holds until the user is back at the input. */
  wasTooWide: boolean;

  /** Without one, the engine chooses. */
  functionToRun: string | null;
  typedArguments: TypedArguments[];
  standardInput: string;

  /** The attempt that goes along with the input as it is edited. */
  attemptKey: string | null;
  /** The user has typed in the attempt in this tab, so no other tab's text may take its place. */
  ownsAttempt: boolean;
  /** The function of the attempt that is drawn. */
  drawnFunction: string | null;
  /** It stays on screen, dimmed, while the attempt has a problem. */
  lastGoodReport: AttemptReport | null;

  /** The document as it was opened or last saved as a draft. Pasted text has none until it is saved. */
  savedLink: Link | null;
  /** The document's draft, as this tab last read or wrote it. */
  draft: Draft | null;
  /** The key of the draft that a banner offers to bring back, for as long as the text is still `source`. */
  setAside: { draftKey: string; source: string } | null;
}

const NEW_VISIT: Visit = {
  ...NEW_PICTURE,
  ...NEW_STEP,
  ...NEW_RUN,
  id: 0,
  wantedStep: null,
  isPlaying: false,
  selection: null,
  cameraMode: "follow",
  findQuery: "",
  notices: [],
  showsHandout: false,
  exercise: "",
  tab: "ir",
  hoveredCLine: null,
  compileRequest: null,
  compilation: null,
  compileFailure: null,
  isEditorWanted: false,
  wasTooWide: false,
  functionToRun: null,
  typedArguments: [],
  standardInput: "",
  attemptKey: null,
  ownsAttempt: false,
  drawnFunction: null,
  lastGoodReport: null,
  savedLink: null,
  draft: null,
  setAside: null,
};

export const visit = storeOf(NEW_VISIT);

export function replaceVisit(start: Partial<Visit>): void {
  assign(visit, { ...NEW_VISIT, ...start, id: visit.id.peek() + 1 });
}

export function beginStep(): void {
  assign(visit, { ...NEW_PICTURE, ...NEW_STEP });
}

export function beginRun(): void {
  // The cursor's line still means something in another run, and a block's id does not.
  const picked = visit.selection.peek();
  assign(visit, { ...NEW_PICTURE, ...NEW_RUN, selection: picked?.from === "graph" ? null : picked });
}
