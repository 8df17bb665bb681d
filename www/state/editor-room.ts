// Whether the editor is on screen. It steps aside for pictures that need its room, unless the user wants it.

import { computed, effect, signal } from "@preact/signals";
import { room } from "./attention.ts";
import { scenesOf } from "./blocks.ts";
import { isEmbedded, isPresenting } from "./mode.ts";
import { labMode } from "./lab-mode.ts";
import { prefer, preferences } from "./preferences.ts";
import { picture, problems, run, step } from "./results.ts";
import { analysis, opening, view } from "./workspace.ts";

/** A picture this much wider than the room is drawn a little smaller, and can still be read. */
const LEEWAY = 1.06;

/** The user has used or asked for the editor since this document was opened. */
export const isEditorWanted = signal(false);

/** A step's picture was too wide to be read beside the editor. It holds until the user is back at the input. */
const wasTooWide = signal(false);

/** In a narrow window the editor is above the picture, and takes none of its width. */
const isBesidePicture = matchMedia("(width >= 860px)");

const spansFunctions = computed(
  () => run.value?.steps.some(({ functions }) => functions.length > 1) ?? false,
);

export const showsEditor = computed(() => {
  if (labMode.value === "run" || isEmbedded || isPresenting.value) return false;
  const isStepWide = step.value > 0 && (spansFunctions.value || wasTooWide.value);
  const needsRoom =
    (isStepWide || (view.value === "sides" && step.value > 0) || analysis.value !== null) &&
    isBesidePicture.matches;
  return preferences.value.showsEditor && (isEditorWanted.value || !needsRoom || problems.value.length > 0);
});

export function toggleEditor(): void {
  const isWanted = !showsEditor.value;
  labMode.value = null;
  isEditorWanted.value = isWanted;
  prefer({ showsEditor: isWanted });
}

// Text that is pasted opens a new document, but the user is still in the editor.
opening.subscribe(() => (isEditorWanted.value = Boolean(document.activeElement?.closest(".cm-editor"))));

effect(() => {
  const shown = picture.value;
  const width = ((room.value?.width ?? Infinity) * LEEWAY) / (shown?.drawing.view === "sides" ? 2 : 1);
  if (!shown || shown.request.step === 0) wasTooWide.value = false;
  else if (
    scenesOf(shown.drawing).some((scene) => scene.isSqueezed || scene.width / scene.grid.fontSize > width)
  )
    wasTooWide.value = true;
});
