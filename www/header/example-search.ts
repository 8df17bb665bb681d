// Finds examples by their own words, their keywords and what their passes do.

import type { Lesson } from "../engine/types.ts";
import { catalog, examples } from "../state/library.ts";

/** Textbooks differ in their hyphens, and in British or American spelling. */
function normalized(text: string): string {
  return text
    .toLowerCase()
    .replaceAll(/[-/,()]/g, " ")
    .replaceAll(/is(?=ation|ed|ing)/g, "iz");
}

function textOf({ title, topic, keywords, watch, exercise, stages }: Lesson): string {
  const passes = catalog.passes.filter(({ name }) => stages.some(({ pass }) => pass === name));
  const aboutPasses = passes.flatMap(({ name, summary }) => [name, summary]);
  return normalized([title, topic, keywords, watch, exercise, ...aboutPasses].join(" "));
}

/** The examples that have the query as a phrase or, if there are none, each of its words. A plural finds its singular. */
export function examplesFor(query: string): Lesson[] {
  const words = normalized(query)
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/(?<=...)s$/, ""));
  // A short word may be an abbreviation, which the middle of another word would match only by chance.
  const hasWord = (text: string, word: string): boolean =>
    ` ${text}`.includes(word.length > 3 ? word : ` ${word}`);
  const withWords = examples.filter((lesson) => words.every((word) => hasWord(textOf(lesson), word)));
  const withPhrase = withWords.filter((lesson) => textOf(lesson).includes(words.join(" ")));
  return withPhrase.length > 0 ? withPhrase : withWords;
}
