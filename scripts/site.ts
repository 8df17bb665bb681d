// Builds the engine for the browser, and the page around it.

import { join } from "node:path";
import { run, runPackage, say } from "./shell.ts";
import { cargoTargetFolder, ensureWasmToolchain, WASM_TARGET } from "./toolchain.ts";

/** The wasm module, its JavaScript glue and the TypeScript types of all that crosses the boundary. */
const GENERATED = "www/engine/wasm";

export type Profile = "release" | "debug";

export function buildEngine(profile: Profile): void {
  ensureWasmToolchain();
  say("Building the engine (a few minutes the first time)");
  run("cargo", ["build", "--lib", "--target", WASM_TARGET, ...(profile === "release" ? ["--release"] : [])]);
  const module = join(cargoTargetFolder(), WASM_TARGET, profile, "stepopt.wasm");
  const names = profile === "release" ? ["--remove-name-section"] : [];
  run("wasm-bindgen", [module, "--target", "web", "--out-dir", GENERATED, ...names]);
}

/** Writes dist/. */
export function buildSite(): void {
  buildEngine("release");
  say("Building the page");
  runPackage("vite", ["build"]);
}
