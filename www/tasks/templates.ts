// Makes a task of the program on screen, by writing a header for the teacher to fill in.

import { engine } from "../engine/engine.ts";
import type { AnswerKind } from "../engine/types.ts";
import { doc, link, linkToInput } from "../state/document.ts";
import { openAsDraft } from "../state/history.ts";

export const KIND_NAMES: Record<AnswerKind, string> = {
  transformation: "by hand",
  analysis: "analysis",
  rules: "rules",
};

const CODE_GOALS = "; prepare: mem2reg\n; goal: count(mul) == 0";

export const TEMPLATES: { kind: AnswerKind; title: string; summary: string; goals: string }[] = [
  {
    kind: "transformation",
    title: "A transformation",
    summary: "Students edit the IR by hand",
    goals: CODE_GOALS,
  },
  {
    kind: "analysis",
    title: "An analysis",
    summary: "Students write it in JavaScript",
    goals: "; goal: facts == live-variables",
  },
  { kind: "rules", title: "Peephole rules", summary: "Students write rewrite rules", goals: CODE_GOALS },
];

export async function makeTask({ kind, goals }: (typeof TEMPLATES)[number]): Promise<void> {
  const { source, c } = link.value;
  const program = source.slice((await engine.call("lessonHeader", source)).length);
  if (doc.source.value !== source) return;
  const header = `; title: My task\n; task: Say here what students are to do.\n; answer: ${kind}\n${goals}\n\n`;
  const opened = linkToInput({ source: header + program, c, stages: [] });
  openAsDraft({ ...opened, lastMatch: doc.lastMatch.value, editsTask: true });
}
