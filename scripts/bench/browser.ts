// The engine and the page in Chromium, beside native opt-22.

import { readdirSync, readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { chromium, type Page } from "@playwright/test";
import { serve } from "../../package/serve.ts";
import { launchOptions } from "../browser.ts";
import { clang, opt, UNOPTIMIZED } from "../llvm.ts";
import { chain } from "../shapes.ts";
import { type Engine, freshEngine } from "./engine.ts";
import { beside, inTurns, median, milliseconds, saved } from "./timing.ts";

async function onPage(folder: string, path: string, use: (page: Page) => Promise<void>): Promise<void> {
  const [server, browser] = [await serve(folder, 0), await chromium.launch(launchOptions())];
  try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, serviceWorkers: "block" });
    // The loader of these scripts wraps named functions in it, those that are sent to the page too.
    await page.addInitScript("globalThis.__name = (it) => it");
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`);
    await use(page);
  } finally {
    await browser.close();
    server.close();
  }
}

/** From text to the list of all steps and decisions. */
/** Times each of `pipelines`, recorded, beside `opt-22` with the same passes or with `theirs`. */
export function engineInChromium(
  image: string,
  pipelines: string[],
  rounds: number,
  theirs?: string,
): Promise<void> {
  const file = saved("image.ll", image);
  return onPage("www/engine/wasm", "stepopt.js", async (page) => {
    const record = await page.evaluateHandle(async (source) => {
      const engine = (await import(location.href)) as Engine;
      await engine.default();
      const playground = new engine.Playground();
      return (passes: string) => {
        const start = performance.now();
        JSON.parse(playground.run(source, engine.parsePipeline(passes), "llvm", null).json);
        return performance.now() - start;
      };
    }, image);
    for (const passes of pipelines) {
      const ours = (): Promise<number> => record.evaluate((run, passes) => run(passes), passes);
      console.log(
        `${passes}\n  ${beside(await inTurns(rounds, ours, () => milliseconds("opt-22", theirs ?? passes, file)), "ms")}`,
      );
    }
  });
}

/**
 * From an input until the new graph is in the document, with its styles and layout computed. The wait for the
 * screen's next refresh is left out.
 */
function answerTo(page: Page, input: "key" | "edit"): Promise<number> {
  return page.evaluate(async (input) => {
    const main = document.querySelector("main") ?? document.body;
    const drawn = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (main.ariaBusy === "true") return;
        watcher.disconnect();
        setTimeout(resolve);
      });
      watcher.observe(main, { attributeFilter: ["aria-busy"] });
    });
    const start = performance.now();
    const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer() });
    // A new first line moves all the others, so even the IR that the C compiles to changes.
    paste.clipboardData?.setData(
      "text/plain",
      document.querySelector('[aria-label="C source"]') ? "\n" : " ",
    );
    if (input === "key") dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    else document.querySelector(".cm-content")?.dispatchEvent(paste);
    await drawn;
    main.getBoundingClientRect();
    return performance.now() - start;
  }, input);
}

async function open(page: Page, text: string): Promise<void> {
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "in.ll", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.waitForTimeout(500);
  await page.locator('main[aria-busy="false"]').waitFor();
}

async function stepTimes(page: Page, most: number): Promise<number[]> {
  const times = [];
  while (times.length < most && (await page.getByRole("button", { name: "Next step" }).isEnabled())) {
    times.push(await answerTo(page, "key"));
    await page.waitForTimeout(550);
  }
  return times;
}

const spread = (samples: number[]): string =>
  `median ${median(samples).toFixed(2)}, worst ${Math.max(...samples).toFixed(2)}`;

/** From an edit of C until its graph is drawn, beside clang-22 and opt-22 from text to text. */
export function compileInChromium(folder: string): Promise<void> {
  return onPage("dist", "", async (page) => {
    const edits: number[] = [];
    const ratios: number[] = [];
    for (const name of readdirSync(folder).filter((it) => it.endsWith(".c"))) {
      const text = readFileSync(`${folder}/${name}`, "utf8");
      const native = (): number => {
        const start = performance.now();
        opt(clang(text, "-g", ...UNOPTIMIZED), "-passes=mem2reg,loop-mssa(licm)");
        return performance.now() - start;
      };
      // The first example's pipeline stays, and is the one that `opt` gets.
      await open(page, text);
      const [ours, theirs] = await inTurns(7, () => answerTo(page, "edit"), native);
      edits.push(ours);
      ratios.push(ours / theirs);
    }
    console.log(
      `an edit of C, in ms: ${spread(edits)}; as a ratio to clang-22 and opt-22: ${spread(ratios)}`,
    );
  });
}

export function pageInChromium(): Promise<void> {
  return onPage("dist", "", async (page) => {
    const { engine } = await freshEngine();
    const [edits, ratios, steps]: [number[], number[], number[]] = [[], [], []];
    for (const file of readdirSync("www/examples").map((name) => `www/examples/${name}`)) {
      const text = readFileSync(file, "utf8");
      const passes = /-passes=([^' ]*)/.exec(engine.optCommand(engine.readLesson(text)?.stages ?? []))?.[1];
      await open(page, text);
      await page.getByRole("button", { name: "IR", exact: true }).click();
      const [ours, theirs] = await inTurns(
        5,
        () => answerTo(page, "edit"),
        () => milliseconds("opt-22", passes ?? "", file),
      );
      edits.push(ours);
      ratios.push(ours / theirs);
      steps.push(...(await stepTimes(page, 3)));
    }
    console.log(`an edit, in ms: ${spread(edits)}; as a ratio to opt-22: ${spread(ratios)}`);
    console.log(
      `a step, in ms: ${spread(steps)}; ${steps.filter((time) => time <= 1000 / 60).length} of ${steps.length} fit a frame`,
    );

    await open(
      page,
      `; title: Large\n; pipeline: instsimplify\n\n${chain(1000).replaceAll("load i32, ptr %slot", "add i32 %n, 0")}`,
    );
    console.log(`1,000 blocks, a step, in ms: ${spread(await stepTimes(page, 5))}`);
    await page.getByRole("button", { name: /^Show all/ }).click();
    await page.waitForTimeout(1000);
    console.log(`the same with all blocks shown: ${spread(await stepTimes(page, 5))}`);
    const frames = await page.evaluate(async () => {
      const times = [];
      for (let last = await new Promise(requestAnimationFrame); times.length < 120;) {
        if (times.length % 8 === 0)
          dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", shiftKey: true }));
        times.push(-last + (last = await new Promise(requestAnimationFrame)));
      }
      return times;
    });
    console.log(`a frame while it is panned, in ms: ${spread(frames)}`);
  });
}
