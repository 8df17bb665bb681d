// These tests have a server of their own, to switch it off and to give it a new build.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { expect, test } from "@playwright/test";
import { serve } from "../../package/serve.ts";
import { Playground } from "./playground.ts";

test("after one use the page and its clang work offline, and an update keeps the text", async ({
  page,
}, info) => {
  const site = info.outputPath("site");
  cpSync("dist", site, { recursive: true });
  let server = await serve(site, 0);
  const { port } = server.address() as AddressInfo;
  const app = new Playground(page);
  await app.open(`http://127.0.0.1:${port}/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await app.typeAfter("int total", " int first = 1;", app.cEditor);
  await expect(page.locator(".graph")).toContainText("first = 1");
  await new Promise((closed) => server.close(closed).closeAllConnections());

  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await app.open(`http://127.0.0.1:${port}/?predict`);
  await app.click("Predict each step");
  await app.goToLastStep();
  await expect(page.getByRole("region", { name: "Check" })).toContainText("same on");
  await app.openExample("A near miss");
  await app.paste("int mine(int x) { return x + 12345; }", app.cEditor);
  await expect(page.locator(".graph")).toContainText("return x + 12345");

  const edit = (file: string, from: string, to: string) =>
    writeFileSync(`${site}/${file}`, readFileSync(`${site}/${file}`, "utf8").replace(from, to));
  edit("offline.js", '"id":"', '"id":"next');
  edit("index.html", "<title>", "<title>Next ");
  server = await serve(site, port);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await app.button("Update").click();
  await expect(page).toHaveTitle(/^Next/);
  await expect(app.cEditor).toContainText("int mine");
  server.close().closeAllConnections();
});
