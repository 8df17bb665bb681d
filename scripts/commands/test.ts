// npm test [rust] [wasm] [page] [package]: the named suites, or all.

import { ensureBrowser, ensureFirefox } from "../browser.ts";
import { chosen, run, runPackage, say } from "../shell.ts";
import { buildSite } from "../site.ts";
import { ensureWasmToolchain, WASM_TARGET } from "../toolchain.ts";

const SUITES: Record<string, () => void> = {
  rust() {
    run("cargo", ["test"]);
  },
  wasm() {
    ensureWasmToolchain();
    ensureBrowser();
    run("cargo", ["test", "--target", WASM_TARGET, "--test", "web"], {
      CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: "node scripts/run.js wasm-test-runner",
    });
  },
  page() {
    ensureBrowser();
    buildSite();
    ensureFirefox();
    runPackage("playwright", ["test"]);
  },
  package() {
    buildSite();
    // This builds the command as the Rust suite does, where `cargo build` would compile the crate anew.
    run("cargo", ["test", "--no-run", "--test", "command"]);
    const files = [
      "api",
      "clang",
      "download",
      "examples",
      "goals",
      "grader",
      "rules",
      "sandbox",
      "serve",
      "shapes",
      "tasks",
      "texts",
    ].map((name) => `tests/package/${name}.test.ts`);
    runPackage("tsx", ["--test", ...files]);
  },
};

for (const [name, suite] of chosen(SUITES)) {
  say(`Running the ${name} tests`);
  suite();
}
