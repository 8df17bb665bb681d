// Finds or installs the Chromium that the tests run in.

import { chromium, type LaunchOptions } from "@playwright/test";
import { existsSync } from "node:fs";
import { fail, findOnPath, run, runPackage, say } from "./shell.ts";

function findBrowser(): string | undefined {
  const onPath = findOnPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
  return process.env.CHROMIUM ?? onPath ?? [chromium.executablePath()].find((path) => existsSync(path));
}

export function ensureBrowser(): void {
  if (findBrowser()) return;
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    say("No browser on PATH: installing Debian's chromium with apt-get (a minute or two)");
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  } else {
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
