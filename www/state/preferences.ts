// How this user likes the page. Kept in the browser, and never in a link.

import { computed, effect, signal } from "@preact/signals";
import { person, type Preferences } from "./person.ts";
import { writeRecord } from "./storage.ts";

export function prefer(changes: Partial<Preferences>): void {
  person.preferences.value = { ...person.preferences.value, ...changes };
  writeRecord("preferences", person.preferences.value);
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkSystem.matches);
darkSystem.addEventListener("change", ({ matches }) => (systemIsDark.value = matches));

export const theme = computed(
  () => person.preferences.value.theme ?? (systemIsDark.value ? "dark" : "light"),
);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
