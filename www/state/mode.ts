// How the page is being used. The address's query says so, and thus links do.

import { effect, signal } from "@preact/signals";

const query = new URLSearchParams(location.search);

/** It is a guest in another page, and leaves the visitor's storage and history alone. */
export const isEmbedded = query.has("embed");
export const isPresenting = signal(query.has("present"));
export const isPredicting = signal(query.has("predict"));
export const showsHandout = signal(false);

/** The page's address, without a link. */
export function pageAddress({ embed = isEmbedded, present = isPresenting.value } = {}): string {
  const modes = Object.entries({ embed, present, predict: isPredicting.value }).filter(([, isOn]) => isOn);
  const search = modes.map(([name]) => name).join("&");
  return location.origin + location.pathname + (search && `?${search}`);
}

effect(() => {
  if (!isEmbedded) history.replaceState(history.state, "", pageAddress() + location.hash);
});
