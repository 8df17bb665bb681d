// What users stored or shared with a release must open whole. The page of commit a689761 wrote
// `released-v1.json`: its links, its history entry and all of its local storage. That file never changes.

import { readFileSync } from "node:fs";
import { expect, linkIn, linkTo, Playground, test } from "./playground.ts";

interface Released {
  link: string;
  predict: string;
  embed: string;
  entry: { link: { source: string } };
  storage: Record<string, string>;
}

const released: Released = JSON.parse(readFileSync(new URL("released-v1.json", import.meta.url), "utf8"));

/** Checks every field of the one document that the links, the entry and the newer draft hold. */
async function expectTheDocument(app: Playground) {
  const { page } = app;
  await expect(app.title).toHaveText("Clone the function");
  await expect(page.getByLabel("Function", { exact: true })).toHaveValue("log");
  await expect(app.button("Side by side")).toHaveAttribute("aria-pressed", "true");
  await expect(app.button("Details")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("group", { name: "Overlay's legend" })).toContainText("Dominators");
  await app.click("partial-inliner");
  await expect(page.getByLabel("inline-threshold", { exact: true })).toHaveValue("300");
  await app.press("Escape");
  expect(linkIn(await app.share())).toMatchObject(released.entry.link);
}

/** A browser whose storage is as the release left it. */
const returning = test.extend({
  storageState: async ({ baseURL }, use) => {
    const localStorage = Object.entries(released.storage).map(([name, value]) => ({ name, value }));
    await use({ cookies: [], origins: [{ origin: new URL(baseURL!).origin, localStorage }] });
  },
});

test("a released link opens whole, also in predict mode and as an embed", async ({ stranger }) => {
  await expectTheDocument(await stranger(released.link));

  const student = await stranger(released.predict);
  await expect(student.title).toHaveText("Clone the function");
  await expect(student.button("Predict each step")).toHaveAttribute("aria-pressed", "true");

  const guest = await stranger(released.embed);
  await expect(guest.title).toHaveText("Clone the function");
  const wayOut = guest.page.getByRole("link", { name: "Open in stepopt" });
  await expect(wayOut).toHaveAttribute("href", /#v1/);
  expect(linkIn((await wayOut.getAttribute("href"))!)).toMatchObject(released.entry.link);
});

test("a released history entry opens whole", async ({ page, faults }) => {
  await page.addInitScript((entry) => history.replaceState(entry, ""), released.entry);
  const app = new Playground(page);
  await app.open();
  await expectTheDocument(app);
  expect(faults).toEqual([]);
});

returning("released drafts open whole, and looking at them changes nothing", async ({ app, page }) => {
  await app.click("Drafts");
  await expect(page.locator(".menu-row .menu-item")).toHaveText([/@work/, /@triangle/]);
  await app.click(/@triangle/);
  await expect(app.editor).toContainText("; the older draft");
  await expect(app.passes).toHaveText(["mem2reg"]);
  await app.click("Drafts");
  await app.click(/@work/);
  await expectTheDocument(app);
  await page.reload();
  await app.settle();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(released.storage);
});

returning("released preferences hold", async ({ app, page }) => {
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await app.openExample("From memory to SSA");
  await expect(page.getByRole("separator")).toHaveAttribute("aria-valuenow", "29");
});

returning("released attempts are found from their inputs, and go along with an edit", async ({ app }) => {
  const attempts = Object.entries(released.storage).filter(([key]) => key.startsWith("stepopt.attempt."));
  expect(attempts).toHaveLength(2);
  for (const [, record] of attempts) {
    const { text } = JSON.parse(record) as { text: string };
    const source = text.replace(/ ; my attempt.*/, "");
    await app.open(`./?${linkTo({ source, stages: [] })}`);
    await expect(app.editor.locator(".cm-line")).toHaveText(source.split("\n"));
    await app.typeAfter("entry:", " ; edited");
    await app.page.reload();
    await app.click("Try it");
    await expect(app.attempt.locator(".cm-line")).toHaveText(text.split("\n"));
    await app.click("Back to the steps");
  }
});
