// Finds the answer in what a student has sent: the text itself, or a link that holds it.

import * as engine from "#engine";
import type { AnswerKind } from "#engine";

export const MAX_ANSWER_LENGTH = 1_000_000;
const MAX_LINKS = 20;

/** A mail program that checks links escapes the `#`. */
const LINK_START = /(?<=#|%23|^)v\d+\.\d+\.[\w-]{8}/gm;
const COMMENT_LINE = /^[ \t]*(;|\/\/).*/gm;
const CODE_FENCE = /^[ \t]*```\w*[ \t]*$/m;

export function withPlainLines(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** A link in a comment beside code is only mentioned. One that mail has wrapped or quoted is put together again. */
function linksIn(text: string): string[] {
  const prose = withoutComments(text) || text.replace(/^[ \t]*(;|\/\/)/gm, "");
  const starts = [...prose.matchAll(LINK_START)].slice(0, MAX_LINKS);
  return starts.map(({ index }) => `#${prose.slice(index).replace(/[\s>]/g, "")}`);
}

/** Tells whether a file that is not named as an answer holds one all the same. */
export function holdsAnswer(file: string, sent: string): boolean {
  const text = withPlainLines(sent);
  return linksIn(text).length > 0 || (/\.md$/i.test(file) && unfenced(text) !== text);
}

function withoutComments(text: string): string {
  return text.replace(COMMENT_LINE, "").trim();
}

/** Keeps only the code of a text that has one block of it, as in Markdown. The lines keep their numbers. */
function unfenced(text: string): string {
  const [before = "", code, ...after] = text.split(CODE_FENCE);
  return code !== undefined && after.length === 1 ? before.replace(/.+/g, "") + code : text;
}

/** Throws an `Error` that says why there is no one answer. */
export function answerIn(
  sent: string,
  kind: AnswerKind,
  task: string,
): { answer: string; isForThisTask: boolean } {
  const text = withPlainLines(sent);
  const links = linksIn(text).map((link) => engine.decodeLink(link));
  if (links.length === 0) return { answer: unfenced(text), isForThisTask: true };
  const answers = new Set(links.flatMap(({ answer }) => answer ?? []));
  // A student may also have edited the task's own program, and shared that.
  if (answers.size === 0 && kind === "transformation")
    for (const { source } of links)
      if (withoutComments(source) !== withoutComments(task)) answers.add(source);
  const [answer, another] = answers;
  if (answer === undefined) throw new Error("The link holds no answer. Only the one from Hand in does.");
  if (another !== undefined) throw new Error(`There are links to ${answers.size} different answers.`);
  const isForThisTask = links.some(
    (link) => link.answer === null || withoutComments(link.source) === withoutComments(task),
  );
  return { answer: withPlainLines(answer), isForThisTask };
}
