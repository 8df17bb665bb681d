// npm run lint: the formatters and linters of both languages. A warning is a failure.

import { run, runPackage, say } from "../shell.ts";
import { buildEngine } from "../site.ts";
import { WASM_TARGET } from "../toolchain.ts";

// ESLint reads the engine's generated types.
buildEngine("release");

say("Linting Rust");
run("cargo", ["fmt", "--check"]);
run("cargo", ["clippy", "--all-targets", "--", "--deny", "warnings"]);
run("cargo", ["clippy", "--target", WASM_TARGET, "--lib", "--test", "web", "--", "--deny", "warnings"]);

say("Linting TypeScript");
runPackage("prettier", [
  "--check",
  "index.html",
  "*.{js,ts}",
  "package",
  "scripts",
  "www",
  "tests/browser",
  "tests/package",
]);
runPackage("eslint", ["--max-warnings", "0"]);
