// How this user likes the page. Kept in the browser, and never in a link.

import { computed, effect, signal } from "@preact/signals";
import { readRecord, writeRecord } from "./storage.ts";

interface Preferences {
  /** Without one, the system's setting holds. */
  theme?: "light" | "dark";
  showsEditor: boolean;
  /** The editor's share of the window's width. */
  editorShare: number;
}

export const preferences = signal<Preferences>({
  showsEditor: true,
  editorShare: 0.25,
  ...readRecord("preferences"),
});

export function prefer(changes: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...changes };
  writeRecord("preferences", preferences.value);
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkSystem.matches);
darkSystem.addEventListener("change", ({ matches }) => (systemIsDark.value = matches));

export const theme = computed(() => preferences.value.theme ?? (systemIsDark.value ? "dark" : "light"));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
