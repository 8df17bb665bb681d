// The page's keys. The help menu is drawn from the same table.

import { cameras } from "./graph/camera.ts";
import { moveOn } from "./lessons/prediction.ts";
import { ANALYSIS_NAMES } from "./overlay/analyses.ts";
import { present, stopPresenting } from "./slide/presenting.ts";
import { doc } from "./state/document.ts";
import { toggleEditor } from "./state/editor-room.ts";
import { toggleLabMode } from "./state/lab-mode.ts";
import { isEmbedded } from "./state/mode.ts";
import * as stepping from "./state/stepping.ts";
import { person } from "./state/person.ts";
import { isAttempting } from "./state/task.ts";
import { chooseOverlay, chooseView, toggleHeat, toggleNotation } from "./state/views.ts";
import { visit } from "./state/visit.ts";
import { openFindMenu } from "./viewer/FindMenu.tsx";

interface Shortcut {
  /** As `KeyboardEvent.key` spells them. The help shows the first. */
  keys: [string, ...string[]];
  help: string;
  act: () => void;
}

export const SHORTCUTS: Shortcut[] = [
  // A presenter's clicker sends Page Down and Page Up.
  { keys: ["ArrowRight", "PageDown"], help: "Next step", act: stepping.goForward },
  { keys: ["ArrowLeft", "PageUp"], help: "Previous step", act: stepping.goBack },
  { keys: ["]"], help: "Next pass", act: stepping.goToNextPass },
  { keys: ["["], help: "Previous pass", act: stepping.goToPreviousPass },
  { keys: ["Home"], help: "The input", act: stepping.goToInput },
  { keys: ["End"], help: "The end of the run", act: stepping.goToEnd },
  { keys: [" ", "p"], help: "Play or pause", act: stepping.togglePlay },
  { keys: ["1"], help: "Graph", act: () => chooseView("graph") },
  { keys: ["2"], help: "Side by side", act: () => chooseView("sides") },
  { keys: ["3"], help: "Text diff", act: () => chooseView("text") },
  { keys: ["4"], help: "Aligned regions, where there are any", act: () => chooseView("aligned") },
  { keys: ["+", "="], help: "Zoom in", act: cameras.zoomIn },
  { keys: ["-"], help: "Zoom out", act: cameras.zoomOut },
  { keys: ["f"], help: "Fit the whole graph", act: cameras.fit },
  { keys: ["0"], help: "Follow the step", act: cameras.follow },
  { keys: ["n"], help: "The textbook's notation, or LLVM's", act: toggleNotation },
  { keys: ["d"], help: "Show or hide details", act: () => (doc.detail.value = !doc.detail.value) },
  { keys: ["h"], help: "Show or hide probabilities and heat", act: toggleHeat },
  { keys: ["o"], help: "Next overlay", act: showNextAnalysis },
  { keys: ["e"], help: "Show or hide the editor", act: toggleEditor },
  { keys: ["r"], help: "Run the program, and count", act: () => toggleLabMode("run") },
  { keys: ["/"], help: "Find, and fold", act: openFindMenu },
  { keys: ["q"], help: "Predict each step", act: stepping.togglePredicting },
  { keys: ["s"], help: "Present", act: present },
  { keys: ["t"], help: "Try it yourself", act: () => toggleLabMode("attempt") },
];

/** Clickers differ in what their buttons send. */
const CLICKER: Partial<Record<string, () => void>> = {
  PageDown: moveOn,
  ArrowRight: moveOn,
  ArrowDown: moveOn,
  " ": moveOn,
  ArrowUp: stepping.goBack,
  Escape: stopPresenting,
  F5: present,
  b: () => (person.isBlank.value = !person.isBlank.value),
  ".": () => (person.isBlank.value = !person.isBlank.value),
};

/** With Shift. */
const PANS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function actionFor({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const pan = shiftKey ? PANS[key] : undefined;
  if (pan) return () => cameras.pan(...pan);
  return (
    (person.isPresenting.value ? CLICKER[key] : undefined) ??
    SHORTCUTS.find(({ keys }) => keys.includes(key))?.act
  );
}

function showNextAnalysis(): void {
  chooseOverlay(ANALYSIS_NAMES[ANALYSIS_NAMES.findIndex((name) => name === doc.analysis.value) + 1] ?? null);
}

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  // A slider leaves Page Down and Page Up to the presenter's clicker.
  if (target.matches("[type=range]")) return key.startsWith("Arrow") || key === "Home" || key === "End";
  if (target.closest("input, textarea, .cm-editor, [popover]")) return true;
  if (target.matches("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  return key === " " && target.matches("button, summary");
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    const act = visit.showsHandout.value ? undefined : actionFor(event);
    // The steps are out of sight while the user edits a copy.
    const hidesSteps = isAttempting.value && !person.isPresenting.value && !isEmbedded;
    const isMoot = hidesSteps && Object.values<unknown>(stepping).includes(act);
    if (!act || isMoot) return;
    event.preventDefault();
    act();
  });
}
