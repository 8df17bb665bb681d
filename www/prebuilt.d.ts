/** What `scripts/prebuilt.ts` has asked the engine at build time. */
declare module "virtual:prebuilt" {
  type Catalog = import("./engine/types.ts").Catalog;
  type Lesson = import("./engine/types.ts").Lesson;
  type Outcome = import("./engine/types.ts").Outcome;

  export const catalog: Catalog;
  /** In the order of their files' names. A first visit opens on the first. */
  export const examples: [Lesson, ...Lesson[]];
  /** The first example's run, and for each of its steps the JSON of a `Drawing`. */
  export const firstRun: { outcome: Outcome; drawings: string[] };
}
