// Exported pictures show the step that is on screen, in either theme.

import { expect, type Playground, test } from "./playground.ts";

/** The share of a PNG's pixels that are white, and the share that are dark. */
function shades(app: Playground, png: Buffer) {
  return app.page.evaluate(async (base64) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]),
    );
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    const share = (counts: (pixel: number) => boolean) => pixels.filter(counts).length / pixels.length;
    return { white: share((it) => it === 0xffffffff), dark: share((it) => (it & 0x808080) === 0) };
  }, png.toString("base64"));
}

/** The texts of an SVG file that a browser draws with fewer characters than they have. */
function shortenedTexts(app: Playground, svg: string) {
  return app.page.evaluate((file) => {
    const root = document.body.appendChild(
      new DOMParser().parseFromString(file, "image/svg+xml").documentElement,
    );
    root.removeAttribute("class");
    const texts = [...root.querySelectorAll("text")].filter(
      (it) => it.getNumberOfChars() < it.textContent.length,
    );
    root.remove();
    return texts.map((it) => it.textContent);
  }, svg);
}

async function expectTheSameInTheDark(app: Playground) {
  const light = (await app.download("SVG")).toString();
  expect(await shortenedTexts(app, light)).toEqual([]);
  await app.click("Use the dark theme");
  expect((await app.download("SVG")).toString()).toBe(light);
  const { white, dark } = await shades(app, await app.download("PNG"));
  expect(white).toBeGreaterThan(0.3);
  expect(dark).toBeGreaterThan(0.003);
  expect(dark).toBeLessThan(0.1);
  return light;
}

test("a graph is dark on white in either theme", async ({ app }) => {
  await app.goToLastStep();
  expect(await expectTheSameInTheDark(app)).toContain("loop.us:");
});

test("an aligned step exports its columns", async ({ app, page }) => {
  await app.openLesson("A near miss");
  await app.goToLastStep();
  await expect(page.locator(".aligned-break")).toBeVisible();
  const svg = await expectTheSameInTheDark(app);
  const words = await page.locator(".aligned :is(th, td) > span").allTextContents();
  expect(words.length).toBeGreaterThan(20);
  for (const word of new Set(words)) expect(svg).toContain(word);
  expect(svg).toContain("The match breaks here");
  expect((await app.download("DOT")).toString()).toContain("subgraph cluster_function0");
});

test("DOT has the program's edges, and none that a step only plans", async ({ app, page }) => {
  await app.stepUntil(".edge[data-planned]");
  const dot = (await app.download("DOT")).toString();
  const ir = (await app.download("IR")).toString();
  const names = new Map([...dot.matchAll(/^ *(b\d+) \[label="([^:]*):/gm)].map(([, id, name]) => [id, name]));
  const drawn = [...dot.matchAll(/(b\d+) -> (b\d+)/g)].map(
    ([, from, to]) => `${names.get(from)} ${names.get(to)}`,
  );
  const real = [...ir.matchAll(/^([\w.]+):.*((?:\n {2}.*)+)/gm)].flatMap(([, from, body]) =>
    [...body!.matchAll(/label %([\w.]+)/g)].map(([, to]) => `${from} ${to}`),
  );
  expect(real.length).toBeGreaterThan(8);
  expect(drawn.sort()).toEqual(real.sort());
  await expect(page.locator(".edge[data-planned]")).not.toHaveCount(0);
});
