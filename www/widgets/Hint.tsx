// Explains, in one sentence, the instruction, flag or attribute on which the pointer rests.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { engine } from "../engine/engine.ts";
import type { Token } from "../engine/types.ts";
import { picture } from "../state/results.ts";
import { Prose } from "./Prose.tsx";

/** A pointer that only passes by asks nothing. */
const REST_MILLISECONDS = 400;

const hint = signal<{ term: string; text: string; x: number; y: number } | null>(null);
let wanted: string | undefined;
let timer: number | undefined;

/** The pointer is on a word with this term of the glossary, or on none. */
export function hintAt(
  term: string | undefined,
  { clientX: x, clientY: y }: { clientX: number; clientY: number },
): void {
  wanted = term;
  if (hint.value?.term === term && term !== undefined) return;
  clearTimeout(timer);
  hint.value = null;
  if (term === undefined) return;
  const ask = async (): Promise<void> => {
    const text = await engine.call("explain", term, null).catch(() => null);
    if (text && wanted === term) hint.value = { term, text, x, y };
  };
  timer = setTimeout(() => void ask(), REST_MILLISECONDS);
}

export function dropHint(): void {
  hintAt(undefined, { clientX: 0, clientY: 0 });
}

/** A word without a term of its own, such as a name, is explained by what its line does. */
export function termOf(token: Token | undefined, line: Token[]): string | undefined {
  return token?.term ?? line.find(({ term }) => term !== undefined)?.term;
}

picture.subscribe(dropHint);

export function Hint(): JSX.Element | null {
  if (!hint.value) return null;
  const { term, text, x, y } = hint.value;
  return (
    <p
      class="hint"
      role="tooltip"
      data-above={y > innerHeight * 0.75 || undefined}
      style={{ "--x": `${x}px`, "--y": `${y}px` }}
    >
      <code>{term.replace(/^fcmp\./, "")}</code> <Prose text={text} />
    </p>
  );
}
