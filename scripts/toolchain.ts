// Finds or installs the Rust tools that the wasm build needs. What is installed here goes into a cache
// outside the checkout, so a second run, or a second clone, installs nothing.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fail, findOnPath, outputOf, putFirstOnPath, run, say } from "./shell.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** The oldest release that builds the crate and whose wasm target conda-forge has. */
const CONDA_RUST = "1.96.0";

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "stepopt");

/** Afterwards, `cargo` on PATH can build for wasm, and `wasm-bindgen` on PATH matches the crate. */
export function ensureWasmToolchain(): void {
  ensureWasmTarget();
  ensureWasmBindgen();
}

function hasWasmTarget(rustc: string): boolean {
  const libraries = outputOf(rustc, ["--print", "target-libdir", "--target", WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

function ensureWasmTarget(): void {
  if (hasWasmTarget("rustc")) return;

  const prefix = join(CACHE, `rust-${CONDA_RUST}`);
  const bin = join(prefix, "bin");
  if (hasWasmTarget(join(bin, "rustc"))) {
    putFirstOnPath(bin);
  } else if (findOnPath("micromamba")) {
    say(
      `Installing Rust ${CONDA_RUST} with its wasm target from conda-forge into ${prefix} (about a minute)`,
    );
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run("micromamba", ["create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", ...packages]);
    putFirstOnPath(bin);
  } else if (findOnPath("rustup")) {
    say("Adding Rust's wasm target with rustup (under a minute)");
    run("rustup", ["target", "add", WASM_TARGET]);
  } else {
    fail(`stepopt needs Rust with the ${WASM_TARGET} target. Install rustup, then run this again.`);
  }
}

/** The tool and the library share a private format, so their versions must be equal. */
function ensureWasmBindgen(): void {
  const version = /^name = "wasm-bindgen"\r?\nversion = "(.+)"/m.exec(
    readFileSync("Cargo.lock", "utf8"),
  )?.[1];
  if (version === undefined) fail("Cargo.lock names no version of wasm-bindgen");
  const matches = (program: string): boolean =>
    outputOf(program, ["--version"]) === `wasm-bindgen ${version}`;
  if (matches("wasm-bindgen")) return;

  const root = join(CACHE, `wasm-bindgen-${version}`);
  if (!matches(join(root, "bin", "wasm-bindgen"))) {
    say(`Building wasm-bindgen ${version} into ${root} (two to five minutes, once)`);
    // An unoptimized tool builds in a third of the time, and is still quick enough.
    run(
      "cargo",
      ["install", "wasm-bindgen-cli", "--version", version, "--debug", "--force", "--root", root],
      {
        CARGO_PROFILE_DEV_DEBUG: "0",
      },
    );
  }
  putFirstOnPath(join(root, "bin"));
}

/** Where cargo puts what it builds, which a user's settings may have moved. */
export function cargoTargetFolder(): string {
  const metadata = outputOf("cargo", ["metadata", "--no-deps", "--format-version=1"]);
  if (metadata === undefined) fail("`cargo metadata` failed. Is Rust installed?");
  return (JSON.parse(metadata) as { target_directory: string }).target_directory;
}
