// The page's address, whose query follows the way in which the page is being used.

import { effect } from "@preact/signals";
import { engine } from "../engine/engine.ts";
import type { Link } from "../engine/types.ts";
import { isEmbedded } from "./mode.ts";
import { person } from "./person.ts";

/** The page's address, without a link. */
export function pageAddress({ embed = isEmbedded, present = person.isPresenting.value } = {}): string {
  const modes = Object.entries({ embed, present, predict: person.isPredicting.value });
  const search = modes.flatMap(([name, isOn]) => (isOn ? name : [])).join("&");
  return location.origin + location.pathname + (search && `?${search}`);
}

export async function permalink(shown: Link, page = pageAddress()): Promise<string> {
  return `${page}#${await engine.call("encodeLink", shown)}`;
}

effect(() => {
  if (!isEmbedded) history.replaceState(history.state, "", pageAddress() + location.hash);
});
