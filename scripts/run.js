// The way into every npm command. It is JavaScript and imports only Node's own modules, because on a fresh
// clone nothing else is there yet: it installs the packages, then runs commands/<name>.ts.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const INSTALLED_LOCK = "node_modules/.installed-lock.json";
const lock = readFileSync("package-lock.json", "utf8");

if (!existsSync(INSTALLED_LOCK) || readFileSync(INSTALLED_LOCK, "utf8") !== lock) {
  console.log("» Installing the npm packages (under a minute)");
  // Scripts would lead back here, by `prepare`. And this may be part of a global install from git.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --global=false", {
    shell: true,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(1);
  writeFileSync(INSTALLED_LOCK, lock);
}

const { register } = await import("tsx/esm/api");
register();

// The command finds its own arguments where a script expects them.
const [name] = process.argv.splice(2, 1);
await import(`./commands/${name}.ts`);
