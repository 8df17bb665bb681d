// npm run installs [npm-tarball] [npm-git] [cargo-path] [cargo-git]: installs the last commit in the named ways,
// or in all four, outside the checkout, and tries what was installed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { serve } from "../../package/serve.ts";
import { ensureBrowser, launchOptions } from "../browser.ts";
import { chosen, fail, outputOf, run, say } from "../shell.ts";
import { readAnswers } from "../task-answers.ts";

const checkout = resolve(".");
const gitUrl = pathToFileURL(checkout).href;
const rightAnalysis = readAnswers("tasks/02b-live-variables.ll")[0]?.text ?? "";
const tool = (name: string): string => join(checkout, "node_modules/.bin", name);

/** It is JavaScript and TypeScript at once. */
const CONSUMER = `import { grade, run } from "stepopt";
const { status } = await grade("; goal: facts == dominators\\ndefine void @f() { ret void }", "for (;;);");
if (status !== "undecided") throw new Error("an endless script was graded " + status);
const { steps } = run("define void @f() { %dead = add i32 1, 2 ret void }", "dce");
if (!steps.some((step) => step.changesIr)) throw new Error("dce did nothing");
if (typeof document !== "undefined") document.body.append(document.createElement("hr"));
`;

async function expectOnPage(address: string, selector: string): Promise<void> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await page.goto(address);
    await page.locator(selector).first().waitFor();
  } finally {
    await browser.close();
  }
}

/** The installed command must serve clang's module whole, its worker and its licences. */
async function expectClang(address: string): Promise<void> {
  const names = readdirSync("node_modules/stepopt/dist/clang");
  const served = async (ending: string): Promise<Buffer> => {
    const name = names.find((it) => it.endsWith(ending)) ?? fail(`the package has no clang/*${ending}`);
    const response = await fetch(new URL(`clang/${name}`, address));
    return response.ok ? Buffer.from(await response.arrayBuffer()) : fail(`clang/${name} is not served`);
  };
  if (!WebAssembly.validate(gunzipSync(await served(".wasm.gz")))) fail("the installed clang is damaged");
  await served(".js");
  await served("licenses.md");
}

/** The installed grader must run a script in its sandbox, on a task that came with it. */
function expectGrader(): void {
  mkdirSync("answers");
  writeFileSync("answers/endless.js", "for (;;);");
  writeFileSync("answers/right.js", rightAnalysis);
  const csv = outputOf("node_modules/.bin/stepopt-grade", [
    "node_modules/stepopt/tasks/02b-live-variables.ll",
    "answers",
  ]);
  if (!/"endless.js","undecided"[^]*"right.js","pass"/.test(csv ?? ""))
    fail(`the installed grader printed ${csv ?? "nothing"}`);
}

async function tryPackage(specifier: string): Promise<void> {
  writeFileSync("package.json", '{ "type": "module" }');
  run("npm", ["install", specifier]);
  for (const file of ["main.js", "typed.ts"]) writeFileSync(file, CONSUMER);
  run("node", ["main.js"]);
  expectGrader();
  run(tool("tsc"), ["--strict", "--noEmit", "--module", "nodenext", "typed.ts"]);

  writeFileSync("index.html", '<script type="module" src="main.js"></script>');
  run(tool("vite"), ["build", "--logLevel", "warn"]);
  const bundle = await serve("dist", 4721);
  await expectOnPage("http://127.0.0.1:4721/", "hr").finally(() => bundle.close());

  const command = spawn("node_modules/.bin/stepopt-playground", ["--port", "0"]);
  const greeting = String(await once(command.stdout, "data"));
  const address = /http\S+/.exec(greeting)?.[0] ?? fail(greeting);
  await expectOnPage(address, ".block")
    .then(() => expectClang(address))
    .finally(() => command.kill());
}

function tryCrate(origin: string[]): void {
  // An unoptimized build shows as well that all is there.
  run("cargo", ["install", "--debug", "--locked", "--root", ".", ...origin]);
  const printed = outputOf("bin/stepopt", ["-passes=mem2reg", join(checkout, "www/examples/03c-mem2reg.ll")]);
  if (!printed?.includes(" = phi ")) fail("the installed command did not run mem2reg");
}

const WAYS: Record<string, () => Promise<void> | void> = {
  "npm-tarball"() {
    run("npm", ["pack", "--silent", checkout]);
    return tryPackage(`./${readdirSync(".").join()}`);
  },
  "npm-git": () => tryPackage(`git+${gitUrl}`),
  "cargo-path": () => tryCrate(["--path", checkout]),
  "cargo-git": () => tryCrate(["--git", gitUrl]),
};

ensureBrowser();
const scratch = mkdtempSync(join(tmpdir(), "stepopt-"));
for (const [name, way] of chosen(WAYS)) {
  say(`Installing by ${name}`);
  mkdirSync(join(scratch, name));
  process.chdir(join(scratch, name));
  await way();
}
process.chdir(checkout);
rmSync(scratch, { recursive: true });
say("All that was installed works");
