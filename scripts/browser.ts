// Finds or installs the browsers that the tests run in.

import { chromium, type LaunchOptions } from "@playwright/test";
import { existsSync } from "node:fs";
import { fail, findOnPath, run, runPackage, say } from "./shell.ts";

function findBrowser(): string | undefined {
  const onPath = findOnPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
  return process.env.CHROMIUM ?? onPath ?? [chromium.executablePath()].find((path) => existsSync(path));
}

/** Says whether this machine lets it. */
function installFromDebian(name: string): boolean {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return false;
  say(`Installing Debian's ${name} with apt-get (a minute or two)`);
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", name], {
    DEBIAN_FRONTEND: "noninteractive",
  });
  return true;
}

export function findFirefox(): string | undefined {
  return process.env.FIREFOX ?? findOnPath("firefox-esr", "firefox");
}

/** Without it, one test is skipped. */
export function ensureFirefox(): void {
  if (!findFirefox()) installFromDebian("firefox-esr");
}

export function ensureBrowser(): void {
  if (!findBrowser() && !installFromDebian("chromium")) {
    say("No browser on PATH: downloading Playwright's Chromium (a minute or two)");
    runPackage("playwright", ["install", "chromium", "--no-shell"]);
  }
}

export function launchOptions(): LaunchOptions {
  return {
    executablePath: findBrowser() ?? fail("no Chromium found. `npm test` installs one; or set CHROMIUM."),
    // Playwright turns the rest of Chromium's own traffic off.
    args: ["--disable-quic"],
  };
}
