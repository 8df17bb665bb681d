// Builds the engine for the browser, and the page around it.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { downloadExcess } from "./download.ts";
import { fail, run, runPackage, say } from "./shell.ts";
import { cargoTargetFolder, ensureWasmToolchain, WASM_TARGET } from "./toolchain.ts";

/** The wasm module, its JavaScript glue and the TypeScript types of all that crosses the boundary. */
const GENERATED = "www/engine/wasm";

/** What Rust's target uses beyond the first version of WebAssembly. */
const FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

export type Profile = "release" | "debug";

export function buildEngine(profile: Profile): void {
  ensureWasmToolchain();
  say("Building the engine (a few minutes the first time)");
  // Optimizing for size alone leaves iterators as calls, which saves a twentieth of the download and halves the speed.
  const optimized = ["--profile", "web", "--", "-Cllvm-args=-inline-threshold=30"];
  const library = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET];
  run("cargo", ["rustc", ...library, ...(profile === "release" ? optimized : [])]);
  const module = join(
    cargoTargetFolder(),
    WASM_TARGET,
    profile === "release" ? "web" : "debug",
    "stepopt.wasm",
  );
  run("wasm-bindgen", [module, "--target", "web", "--out-dir", GENERATED]);
  if (profile === "release") optimizeEngine();
  run(process.execPath, ["scripts/run.js", "sandbox"]);
}

/** Shrinks the engine. The passes that are left out make the file smaller, but the compressed file larger. */
function optimizeEngine(): void {
  const engine = join(GENERATED, "stepopt_bg.wasm");
  const skipped = ["reorder-functions", "inlining-optimizing", "memory-packing"].map(
    (pass) => `--skip-pass=${pass}`,
  );
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  // Sorted by name, the copies of one generic function stand together, and compress better. Then the names can go.
  const flags = [
    "--dae-optimizing",
    "-O2",
    ...skipped,
    "--reorder-functions-by-name",
    "--strip-debug",
    ...features,
  ];
  // It takes half a minute, so the last result is kept under the hash of what went into it.
  const folder = join(cargoTargetFolder(), "shrunk");
  const shrunk = join(
    folder,
    createHash("sha256")
      .update(readFileSync(engine))
      .update(flags.join())
      .update(readFileSync("scripts/commands/drop-panic-messages.ts"))
      .digest("hex"),
  );
  if (!existsSync(shrunk)) {
    say("Shrinking the engine");
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    run(process.execPath, ["scripts/run.js", "drop-panic-messages", engine]);
    runPackage("wasm-opt", [engine, "--output", shrunk, ...flags]);
  }
  copyFileSync(shrunk, engine);
}

/** Writes the page to dist/, and the npm package's code to lib/. It fails if a visit would download too much. */
export function buildSite(): void {
  buildEngine("release");
  say("Building the page");
  runPackage("vite", ["build"]);
  const excess = downloadExcess("dist");
  if (excess !== undefined) fail(excess);
  runPackage("tsc", ["--project", "package"]);
}
