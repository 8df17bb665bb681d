/** The tasks that come with the page, in the order of their files' names. `scripts/prebuilt.ts` reads them. */
declare module "virtual:tasks" {
  type AnswerKind = import("../engine/types.ts").AnswerKind;
  type Lesson = import("../engine/types.ts").Lesson;

  export const tasks: (Pick<Lesson, "title" | "topic" | "source" | "c" | "stages"> & { kind: AnswerKind })[];
}
