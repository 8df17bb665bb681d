// How often the command and opt-22 make the same code of a file.

import { opt, pipe } from "../llvm.ts";
import { areSame, type Code, functionsOf } from "./same-code.ts";

const SSA = ["mem2reg", "loop-simplify", "lcssa", "break-crit-edges"];

export const GROUPS = {
  unswitch: ["simple-loop-unswitch"],
  partial: ["partial-inliner"],
  outline: ["iroutliner"],
  split: ["hotcoldsplit", "loop-extract"],
  ssa: SSA,
  dead: ["dce", "adce"],
};

/** The flags of each of a test's RUN lines that runs one of `wanted`, and else only what keeps SSA form. */
export function runLines(test: string, wanted: string[]): string[][] {
  const lines = test.replace(/\\\n;\s*RUN:/g, "").match(/(?<=^;\s*RUN:\s*opt )[^|\n]*/gm) ?? [];
  const found = lines.flatMap((line) => {
    const joined = line
      .replace(/['"]/g, "")
      .replace(/-p(asses)?[ =]+/, "-passes=")
      .replace(/-mtriple +/, "-mtriple=");
    const given = (joined.match(/(?<=(^|\s)-?)-\w\S*/g) ?? []).filter(
      (it) => !/^-(S$|o$|verify|debug|pass-remarks|preserve|stats|info-|aa-|disable-output)/.test(it),
    );
    // What only looks at the code is dropped.
    const flags = given.map((it) =>
      it.replace(/,?\b(verify|print|require)\b(?!-)(<[^>]*>)?/g, "").replace(/([=(]),/g, "$1"),
    );
    const pipeline = flags.find((flag) => flag.startsWith("-passes="))?.slice("-passes=".length) ?? "";
    const passes = pipeline.replace(/<[^>]*>|[\w-]+\(/g, "").match(/[\w-]+/g) ?? [];
    const isWanted =
      passes.some((it) => wanted.includes(it)) && passes.every((it) => [...wanted, ...SSA].includes(it));
    return isWanted && line.includes("%s") && !/%S|knowledge-retention/.test(line)
      ? flags.sort().join(" ")
      : [];
  });
  return [...new Set(found)].map((line) => line.split(" "));
}

/** Of the functions that either changes or adds, the share that agree. Undefined if there are none. */
export function agreement(command: string, source: string, flags: string[]): number | "fault" | undefined {
  const [input, expected] = [opt(source), opt(source, ...flags)];
  if (input === undefined || expected === undefined) return undefined;
  const printed = pipe(command, ["-verify-each", ...flags], source);
  const actual = printed === undefined ? undefined : opt(printed);
  if (actual === undefined) return "fault";

  const [old, theirs, ours] = [functionsOf(input), functionsOf(expected), functionsOf(actual)];
  // A function that a pass adds is known by who calls it.
  const counterparts = new Map(
    [...old.keys()].filter((name) => theirs.has(name)).map((name) => [name, name]),
  );
  const same = (
    a: Code | undefined,
    b: Code | undefined,
    areSameGlobal: (a: string, b: string) => boolean,
  ): boolean =>
    a !== undefined &&
    b !== undefined &&
    areSame(a, b, { keepsSinglePhis: flags.join().includes("lcssa"), areSameGlobal });
  const correspond = (their: string, our: string): boolean => {
    if (!counterparts.has(their) && theirs.has(their) && ours.has(our) && !old.has(our))
      counterparts.set(their, our);
    return (counterparts.get(their) ?? their) === our;
  };
  let [agreeing, unchanged] = [0, 0];
  const judge = (their: string, our: string): void => {
    if (!same(theirs.get(their), ours.get(our), correspond)) return;
    if (same(theirs.get(their), old.get(their), (a, b) => a === b)) unchanged++;
    else agreeing++;
  };
  counterparts.forEach((our, their) => judge(their, our));
  for (const name of theirs.keys()) if (!counterparts.has(name)) judge(name, name);
  const changed = Math.max(theirs.size, ours.size) - unchanged;
  return changed > 0 ? agreeing / changed : undefined;
}
