/** What `scripts/prebuilt.ts` has asked the engine at build time. */
declare module "virtual:prebuilt" {
  type Catalog = import("./engine/types.ts").Catalog;
  type Lesson = import("./engine/types.ts").Lesson;
  type Outcome = import("./engine/types.ts").Outcome;

  export const catalog: Catalog;
  /** In the order of their files' names. A first visit opens on the first. */
  export const examples: [Lesson, ...Lesson[]];
  /** Those that the gallery had in earlier releases. A link brings the IR, so each has only its fingerprint as its `source`. */
  export const releasedExamples: Lesson[];
  /** The first example's run, and the JSON of a `Drawing` for each of its stops, by the step and the summary. */
  export const firstRun: { outcome: Outcome; drawings: Record<string, string> };
}
