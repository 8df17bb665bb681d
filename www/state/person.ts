// The person: what stays when another document is opened.

import type { Attempt } from "./attempts.ts";
import type { Draft } from "./drafts.ts";
import { query } from "./mode.ts";
import { readRecord } from "./storage.ts";
import { storeOf } from "./store.ts";

export interface Preferences {
  /** Without one, the system's setting holds. */
  theme?: "light" | "dark";
  showsEditor: boolean;
  /** The editor's share of the window's width. */
  editorShare: number;
}

/** The Run panel stands in the editor's place, or the user's own attempt in the place of the steps. */
export type LabMode = "run" | "attempt";

/** The browser's storage keeps the first three. The rest last as long as the tab. */
interface Person {
  preferences: Preferences;
  /** Newest first. */
  drafts: Draft[];
  /** Newest first. */
  attempts: Attempt[];

  isPresenting: boolean;
  /** The presenter has blanked the screen. */
  isBlank: boolean;
  isPredicting: boolean;
  playSpeed: number;
  labMode: LabMode | null;
  /** The Run panel lays its counts over the graph. */
  laysCounts: boolean;
  /** An attempt is drawn against the passes' result, and not against the input. */
  isAgainstResult: boolean;
}

export const person = storeOf<Person>({
  preferences: { showsEditor: true, editorShare: 0.25, ...readRecord("preferences") },
  drafts: [],
  attempts: [],
  isPresenting: query.has("present"),
  isBlank: false,
  isPredicting: query.has("predict"),
  playSpeed: 1,
  labMode: null,
  laysCounts: true,
  isAgainstResult: false,
});
