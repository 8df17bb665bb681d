// Lighting up values under the pointer, which the graph, the text diff and the ledger share.

import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Token } from "../engine/types.ts";
import { visit } from "../state/visit.ts";

/** A row of the textbook's notation also stands for the instructions that are written inside it. */
type Named = Pick<Token, "id" | "family"> & { parts?: number[] };

/** How something stands to the hovered value: it names that value, or a clone or the original of it. */
export type Light = "same" | "kin" | undefined;

export function lightOf({ id, family, parts }: Named): Light {
  const source = visit.hovered.value;
  if (source === null || id === undefined) return undefined;
  if (id === source.id || parts?.includes(source.id)) return "same";
  return family !== undefined && family === source.family ? "kin" : undefined;
}

/** Re-renders its component only when this light changes, not whenever the pointer moves. */
export function useLight({ id, family, parts }: Named): Light {
  const light = useMemo(
    () => (id === undefined ? undefined : computed(() => lightOf({ id, family, parts }))),
    [id, family, parts?.join()],
  );
  return light?.value;
}

export function hoverHandlers({ id, family }: Named): {
  onPointerEnter?: () => void;
  onPointerLeave?: () => void;
} {
  if (id === undefined) return {};
  return {
    onPointerEnter: () => (visit.hovered.value = { id, family }),
    onPointerLeave: () => (visit.hovered.value = null),
  };
}
