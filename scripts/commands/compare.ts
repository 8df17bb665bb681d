// npm run compare [-- --seeds=N] [FOLDER]: the command beside LLVM 22, on the project's programs, on stb_image, on N of
// csmith's programs, and on a folder of LLVM's tests. A fault fails the run, and so does a parity below the published one.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compile, csmith, miscompiling, PIPELINES } from "../compare/behaviour.ts";
import { agreement, GROUPS, runLines } from "../compare/parity.ts";
import { MAIN_PASSES, opt, pipe, preparedImage, releaseCommand } from "../llvm.ts";

/** The figures of docs/measurements.md, in percent. Where a title has none, the parity must be complete. */
const PUBLISHED: Record<string, number> = {
  "iroutliner, the programs": 95.2,
  "outline, LLVM's tests": 97.6,
  "dead, LLVM's tests": 99.4,
};

const { values: options, positionals: folders } = parseArgs({
  options: { seeds: { type: "string", default: "0" } },
  allowPositionals: true,
});
const command = releaseCommand();

function filesIn(root: string, ending: string): [name: string, text: string][] {
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(ending),
  );
  return names.sort().map((name) => [name, readFileSync(join(root, name), "latin1")]);
}

function fault(what: string): void {
  console.log(`  FAULT: ${what}`);
  process.exitCode = 1;
}

const mean = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0) / numbers.length;

/** Each file weighs the same. */
function parity(title: string, files: [name: string, source: string, runs: string[][]][]): void {
  const shares = files.flatMap(([name, source, runs]) => {
    const found = runs.map((flags) => agreement(command, source, flags));
    if (found.includes("fault")) fault(name);
    const numbers = found.filter((share) => typeof share === "number");
    if (mean(numbers) < 1) console.log(`  differs: ${name}`);
    return numbers.length > 0 ? mean(numbers) : [];
  });
  if (shares.length === 0) return;
  const percent = (100 * mean(shares)).toFixed(1);
  const published = PUBLISHED[title] ?? 100;
  console.log(`${title}: ${percent}% the same code, over ${shares.length} files`);
  if (Number(percent) < published) fault(`${title} is below the published ${published}%`);
}

const tests = folders.flatMap((folder) => filesIn(resolve(process.env.INIT_CWD ?? ".", folder), ".ll"));
const withoutComments = (module = ""): string => module.replace(/^;.*| +; preds.*/gm, "");
const readable = tests.flatMap(([name, text]) => {
  const expected = opt(text);
  if (expected === undefined) return [];
  const isSame = withoutComments(opt(pipe(command, [], text) ?? "refused")) === withoutComments(expected);
  if (!isSame) fault(`${name} does not come back as it was`);
  return isSame;
});
if (tests.length > 0)
  console.log(`read and printed: ${readable.filter(Boolean).length} of ${readable.length} files`);

for (const [group, passes] of Object.entries(GROUPS))
  parity(
    `${group}, LLVM's tests`,
    tests.map(([name, text]) => [name, text, runLines(text, passes)]),
  );

const programs = filesIn("tests/programs", ".c").map(([name, text]): [string, string] => [
  name,
  compile(text),
]);
const image = preparedImage();
for (const passes of MAIN_PASSES) {
  const [preparation = ""] = PIPELINES.find((pipeline) => pipeline[1] === passes) ?? [];
  const runs = [[`-passes=${passes}`]];
  parity(
    `${passes}, the programs`,
    programs.map(([name, module]) => [name, opt(module, `-passes=${preparation}`) ?? "", runs]),
  );
  parity(`${passes}, stb_image`, [["stb_image", image, runs]]);
}

for (let seed = 0; seed < Number(options.seeds); seed++)
  programs.push([`csmith's seed ${seed}`, compile(csmith(seed))]);
const judged = programs.flatMap(([name, module]) => {
  const wrong = miscompiling(command, module);
  wrong?.forEach((passes) => fault(`${passes} on ${name}`));
  return wrong ? wrong.length === 0 : [];
});
console.log(
  `behaviour: ${judged.filter(Boolean).length} of ${judged.length} programs print the same after each of ${PIPELINES.length} pipelines`,
);
