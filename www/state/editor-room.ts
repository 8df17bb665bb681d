// Whether the editor is on screen. It steps aside for pictures that need its room, unless the user wants it.

import { batch, computed, effect } from "@preact/signals";
import { scenesOf } from "./blocks.ts";
import { hasCErrors } from "./compiling.ts";
import { doc } from "./document.ts";
import { isEmbedded } from "./mode.ts";
import { person } from "./person.ts";
import { prefer } from "./preferences.ts";
import { isOfThisVisit, picture, problems, room, run, step } from "./results.ts";
import { openTask } from "./task.ts";
import { type Tab, visit } from "./visit.ts";

/** A picture this much wider than the room is drawn a little smaller, and can still be read. */
const LEEWAY = 1.06;

/** In a narrow window the editor is above the picture, and takes none of its width. */
const isBesidePicture = matchMedia("(width >= 860px)");

const spansFunctions = computed(
  () => run.value?.steps.some(({ functions }) => functions.length > 1) ?? false,
);

export const showsEditor = computed(() => {
  if (isEmbedded || person.isPresenting.value) return false;
  if (openTask.value) return true;
  if (person.labMode.value === "run") return false;
  // The C stays in sight, since the steps mark its lines.
  const isStepWide =
    step.value > 0 && visit.tab.value === "ir" && (spansFunctions.value || visit.wasTooWide.value);
  const needsRoom =
    (isStepWide || (doc.view.value === "sides" && step.value > 0) || doc.analysis.value !== null) &&
    isBesidePicture.matches;
  return (
    person.preferences.value.showsEditor &&
    (visit.isEditorWanted.value || !needsRoom || problems.value.length > 0 || hasCErrors.value)
  );
});

export function toggleEditor(): void {
  if (openTask.value) return;
  const isWanted = !showsEditor.value;
  person.labMode.value = null;
  visit.isEditorWanted.value = isWanted;
  prefer({ showsEditor: isWanted });
}

/** Whoever chooses a tab wants to read it, so the editor does not step aside under the pointer. */
export function chooseTab(tab: Tab): void {
  batch(() => {
    visit.tab.value = tab;
    if (!showsEditor.value) visit.isEditorWanted.value = true;
  });
}

effect(() => {
  const shown = picture.value;
  // A slide and the result are fitted to any room, so they say nothing about what a step needs.
  const isFitted = shown?.request.isSlide || shown?.request.summary === "result";
  if (shown && (!isOfThisVisit(shown.run) || isFitted)) return;
  const width = ((room.value?.width ?? Infinity) * LEEWAY) / (shown?.drawing.view === "sides" ? 2 : 1);
  if (!shown || shown.request.step === 0) visit.wasTooWide.value = false;
  else if (
    scenesOf(shown.drawing).some((scene) => scene.isSqueezed || scene.width / scene.grid.fontSize > width)
  )
    visit.wasTooWide.value = true;
});
