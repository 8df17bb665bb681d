// The page as a user handles it. Every test also checks that nothing is thrown and no other host is asked.

import { test as base, type BrowserContext, expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { lessonsInIr } from "./lessons.ts";

export { expect };

export const PLAIN_O0 = readFileSync(new URL("total-O0.ll", import.meta.url), "utf8");

/** A link, made without the page. */
export function linkTo(link: object) {
  const payload = deflateSync(JSON.stringify(link)).toString("base64url");
  return `#v1.${payload.length}.${payload}`;
}

/** A link to a lesson in IR. Its text never changes, so tests can name its blocks and values. */
export function linkToLesson(start = "Unswitch a loop on a flag") {
  const { source, stages } = lessonsInIr.find(({ title }) => title.startsWith(start))!;
  return linkTo({ source, stages });
}

/** What an address's link holds, read as docs/link-format.md describes it. */
export function linkIn(address: string) {
  const payload = new URL(address).hash.split(".")[2]!;
  return JSON.parse(inflateSync(Buffer.from(payload, "base64url")).toString());
}

/** Each element is whole in the window, and neither clipped nor covered. */
export async function expectInSight(elements: Locator) {
  await expect(elements.first()).toBeVisible();
  const hidden = () =>
    elements.evaluateAll((all) =>
      all
        .filter((element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          const [x, y] = [(left + right) / 2, (top + bottom) / 2];
          const edges = [
            [left + 2, y],
            [right - 2, y],
            [x, top + 2],
            [x, bottom - 2],
          ] as const;
          return !edges.every((point) => element.contains(document.elementFromPoint(point[0], point[1])));
        })
        .map((element) => element.ariaLabel ?? element.textContent),
    );
  await expect.poll(hidden).toEqual([]);
}

export class Playground {
  constructor(readonly page: Page) {}

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  block = (name: string) => this.page.locator(`.block[data-name="${name}"]`);
  get editor() {
    return this.page.getByRole("textbox", { name: "LLVM IR" });
  }
  get cEditor() {
    return this.page.getByRole("textbox", { name: "C source" });
  }
  get attempt() {
    return this.page.getByRole("textbox", { name: "Your version" });
  }
  get slider() {
    return this.page.getByRole("slider", { name: "Step", exact: true });
  }
  get title() {
    return this.page.locator(".story h2");
  }
  get passes() {
    return this.page.locator(".pipeline .chip");
  }

  async open(address = "./") {
    await this.page.goto(address);
    await this.settle();
  }

  async settle() {
    await expect(this.page.locator("main")).toHaveAttribute("aria-busy", "false");
  }

  async click(name: string | RegExp) {
    await this.button(name).click();
    await this.settle();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async openExample(title: string) {
    await this.click("Examples");
    await this.click(new RegExp(`^${title}`));
  }

  async openLesson(title: string) {
    await this.page.goto(linkToLesson(title));
    await expect(this.title).toContainText(title);
    await this.settle();
  }

  async choosePreset(title: string) {
    await this.click("Add a pass or use a preset");
    await this.click(new RegExp(`^${title}`));
  }

  async chooseOverlay(title: string) {
    await this.click("Overlay");
    await this.click(new RegExp(`^${title}`));
  }

  async paste(text: string, editor = this.editor) {
    await editor.focus();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press("ControlOrMeta+a", "ControlOrMeta+v", "Escape");
  }

  /** Types at the end of the editor's line that holds `text`. */
  async typeAfter(text: string, typed: string, editor = this.editor) {
    await editor.locator(".cm-line", { hasText: text }).first().click();
    await this.page.keyboard.press("End");
    await this.page.keyboard.type(typed);
    await this.settle();
  }

  async step() {
    return Number(await this.slider.getAttribute("aria-valuenow"));
  }

  async lastStep() {
    return Number(await this.slider.getAttribute("aria-valuemax"));
  }

  /** Goes to the first step of a run that starts with a folded preparation. */
  async openPreparation() {
    await this.click("Next step");
    await this.click(/^Show the (\d+ steps|step)$/);
  }

  /** The end of a run is its result, if it has one, and the last step comes just before. */
  async goToLastStep() {
    await this.press("End");
    if (await this.page.locator('.stage[data-summary="result"]').count()) await this.press("ArrowLeft");
  }

  /** Steps forward until something that matches `selector` is on the page. */
  async stepUntil(selector: string) {
    while ((await this.page.locator(selector).count()) === 0) {
      await expect(this.button("Next step"), `no step shows ${selector}`).toBeEnabled();
      await this.click("Next step");
    }
  }

  /** Steps forward until the step's title is `title`. */
  async stepTo(title: string | RegExp) {
    const isThere = () => this.title.filter({ hasText: title }).count();
    do {
      await expect(this.button("Next step"), `no step is called ${String(title)}`).toBeEnabled();
      await this.click("Next step");
    } while (!(await isThere()));
  }

  frame = (name: string) => this.page.locator(`[data-function="${name}"] .frame > rect`);

  /** The names of the blocks that are drawn within a function's frame. */
  async blocksIn(name: string) {
    const frame = (await this.frame(name).boundingBox())!;
    const blocks = await this.page.locator(".block .body").evaluateAll((all) =>
      all.map((body) => ({
        name: body.parentElement!.dataset.name!,
        ...(body.getBoundingClientRect().toJSON() as { x: number; y: number }),
      })),
    );
    const isInside = ({ x, y }: { x: number; y: number }) =>
      x >= frame.x && x < frame.x + frame.width && y >= frame.y && y < frame.y + frame.height;
    return blocks
      .filter(isInside)
      .map((block) => block.name)
      .sort();
  }

  async share() {
    await this.click("Share");
    const address = await this.page.getByLabel("Link to this step").inputValue();
    await this.press("Escape");
    return address;
  }

  async download(format: string) {
    await this.click("Export");
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.click(new RegExp(`^${format} `)),
    ]);
    return readFileSync(await file.path());
  }

  /** Every block, row and edge of the whole graph, with its place and mark, and the words beside it. */
  async picture() {
    await this.click("Fit");
    const shapes = await this.page.locator(".graph :is(.loop, .block, .row, .edge)").evaluateAll((elements) =>
      elements.map((element) => ({
        kind: element.getAttribute("class"),
        mark: element.getAttribute("data-mark"),
        place: element.getAttribute("transform") ?? element.querySelector("path")?.getAttribute("d"),
        text: element.textContent,
      })),
    );
    expect(shapes.length).toBeGreaterThan(0);
    return { shapes, story: await this.page.locator(".story").innerText() };
  }

  /** The height on screen, in pixels, of the letters of the graph, or of the aligned regions. */
  async textSize() {
    return this.page
      .locator(".graph > g, .aligned table")
      .first()
      .evaluate(
        (text) =>
          parseFloat(getComputedStyle(text).fontSize) *
          (text instanceof SVGGElement ? text.getScreenCTM()!.a : 1),
      );
  }
}

function watch(context: BrowserContext, site: string, faults: string[]) {
  context.on("request", (request) => {
    if (!request.url().startsWith(site) && !request.url().startsWith("blob:"))
      faults.push(`asked for ${request.url()}`);
  });
  context.on("response", (response) => {
    if (response.status() >= 400) faults.push(`${response.status()} for ${response.url()}`);
  });
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(String(error.error())));
}

function listRequests(context: BrowserContext, requests: string[]) {
  context.on("request", (request) => requests.push(request.url().split("#")[0]!));
}

interface Fixtures {
  faults: string[];
  /** The addresses that have been asked for, in any of the test's browsers. */
  requests: string[];
  /** A first visit. */
  welcome: Playground;
  /** A visit by the link to a lesson in IR, "Unswitch a loop on a flag". */
  app: Playground;
  /** Opens an address in a browser context that shares nothing with the first. */
  stranger: (address: string) => Promise<Playground>;
}

export const test = base.extend<Fixtures>({
  requests: async ({ context }, use) => {
    const requests: string[] = [];
    listRequests(context, requests);
    await use(requests);
  },
  faults: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    watch(context, baseURL!, faults);
    await use(faults);
    expect(faults).toEqual([]);
  },
  welcome: async ({ page, faults }, use) => {
    const app = new Playground(page);
    await app.open();
    expect(faults).toEqual([]);
    await use(app);
  },
  app: async ({ page, faults }, use) => {
    const app = new Playground(page);
    await app.open(`./${linkToLesson()}`);
    expect(faults).toEqual([]);
    await use(app);
  },
  stranger: async ({ browser, baseURL, faults, requests }, use) => {
    const context = await browser.newContext();
    watch(context, baseURL!, faults);
    listRequests(context, requests);
    await use(async (address) => {
      const app = new Playground(await context.newPage());
      await app.open(address);
      return app;
    });
    await context.close();
  },
});
