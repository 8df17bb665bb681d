// Builds the engine for the browser, and the page around it.

import { join } from "node:path";
import { downloadExcess } from "./download.ts";
import { fail, run, runPackage, say } from "./shell.ts";
import { cargoTargetFolder, ensureWasmToolchain, WASM_TARGET } from "./toolchain.ts";

/** The wasm module, its JavaScript glue and the TypeScript types of all that crosses the boundary. */
const GENERATED = "www/engine/wasm";

export type Profile = "release" | "debug";

export function buildEngine(profile: Profile): void {
  ensureWasmToolchain();
  say("Building the engine (a few minutes the first time)");
  // Optimizing for size alone leaves iterators as calls, which saves a twentieth of the download and halves the speed.
  const optimized = ["--profile", "web", "--", "-Cllvm-args=-inline-threshold=40"];
  const library = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET];
  run("cargo", ["rustc", ...library, ...(profile === "release" ? optimized : [])]);
  const module = join(
    cargoTargetFolder(),
    WASM_TARGET,
    profile === "release" ? "web" : "debug",
    "stepopt.wasm",
  );
  const names = profile === "release" ? ["--remove-name-section"] : [];
  run("wasm-bindgen", [module, "--target", "web", "--out-dir", GENERATED, ...names]);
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
