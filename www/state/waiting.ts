// Whether the picture is behind the document, and whether that has lasted long enough to be worth showing.

import { computed, effect, signal } from "@preact/signals";
import { isCompiling } from "./compiling.ts";
import { isBusy } from "./results.ts";

const NOTICEABLE_MILLISECONDS = 300;

export const isWaiting = computed(() => isBusy.value || isCompiling.value);

/** Starting the bar's animation at every step would cost each step a part of its frame. */
export const isSlow = signal(false);

effect(() => {
  isSlow.value = false;
  if (!isWaiting.value) return undefined;
  const timer = setTimeout(() => (isSlow.value = true), NOTICEABLE_MILLISECONDS);
  return () => clearTimeout(timer);
});
