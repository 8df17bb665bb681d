// Seeded random walks through the page's actions. After each action the link must show a stranger the same screen,
// and where the action starts an entry in the history, Back must return to the screen before it.

import { expect, linkTo, type Playground, test } from "./playground.ts";

const SEEDS = [1, 2, 3];
const EXAMPLES = [
  "Unswitch a loop on a flag",
  "From memory to SSA",
  "A constant that proves itself",
  "Functions that nothing reaches",
];
const PASSES = ["simplifycfg", "instsimplify", "loop-rotate", "gvn"];
const TWO_FUNCTIONS = `define i32 @touched(i32 %x) {
  %dead = add i32 %x, 1
  ret i32 %x
}

define i32 @untouched() {
  ret i32 2
}
`;

/** Gives a whole number below `limit`. */
type Random = (limit: number) => number;

/** A linear congruential generator, read from its high bits. */
function seeded(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b9);
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

function pick<T>(random: Random, choices: T[]): T {
  return choices[random(choices.length)]!;
}

interface Action {
  name: string;
  startsEntry?: boolean;
  act: (app: Playground, random: Random) => Promise<void>;
}

function pressing(name: string, keys: string[]): Action {
  return { name, act: (app, random) => app.press(pick(random, keys)) };
}

/** Find and the overlays belong to the graph, which no function has at some steps. */
async function showGraph(app: Playground) {
  await app.press("1");
  if ((await app.page.locator(".block").count()) === 0) await app.press("Home");
}

const ACTIONS: Action[] = [
  pressing("step forward", ["ArrowRight", "]"]),
  pressing("go to the end", ["End"]),
  pressing("step back", ["ArrowLeft", "["]),
  pressing("choose a view", ["1", "2", "3"]),
  pressing("toggle details or heat", ["d", "h"]),
  pressing("show the next overlay", ["o"]),
  pressing("change the notation", ["n"]),
  {
    name: "fold a block or a loop",
    async act(app, random) {
      await showGraph(app);
      await app.click("Find and fold");
      const toggle = pick(
        random,
        await app.page.getByRole("button", { name: /^Fold /, pressed: false }).all(),
      );
      const name = (await toggle.getAttribute("aria-label"))!;
      await toggle.click();
      await expect(app.page.getByRole("button", { name, exact: true, pressed: true }).first()).toBeVisible();
      await app.press("Escape");
    },
  },
  {
    name: "lay liveness over the graph",
    async act(app) {
      await showGraph(app);
      await app.chooseOverlay("Liveness");
    },
  },
  {
    name: "choose Graph at an aligned step",
    async act(app) {
      await app.openExample("The same code twice");
      await app.stepUntil(".aligned");
      await app.click("Graph");
    },
  },
  {
    name: "dismiss the heat that a step asks for",
    async act(app) {
      await app.openExample("Cold regions, from a profile");
      await app.stepUntil(".gauge");
      await app.press("h");
      await expect(app.page.locator(".gauge")).toHaveCount(0);
    },
  },
  {
    name: "bring up a function by the cursor or by Find",
    async act(app, random) {
      await app.open(`./?${linkTo({ source: TWO_FUNCTIONS, stages: [{ pass: "dce" }] })}`);
      if (random(2) === 0) {
        await app.typeAfter("ret i32 2", "");
        await app.press("Escape");
      } else {
        await app.click("Find and fold");
        await app.page.keyboard.type("@untouched");
        await app.click(/^@untouched/);
      }
      await expect(app.page.locator('[data-function="untouched"]')).toBeVisible();
    },
  },
  {
    name: "open an example",
    startsEntry: true,
    act: (app, random) => app.openExample(pick(random, EXAMPLES)),
  },
  {
    name: "add a pass",
    startsEntry: true,
    async act(app, random) {
      await app.click("Add a pass or use a preset");
      await app.page
        .getByRole("dialog", { name: "Add a pass" })
        .getByText(pick(random, PASSES), { exact: true })
        .first()
        .click();
    },
  },
  {
    name: "type a comment",
    async act(app) {
      await app.click("IR");
      await app.editor.focus();
      await app.press("ControlOrMeta+Home", ";", "Enter", "Escape");
    },
  },
];

/** The passes, the sentence, and the picture with each shape's place and mark. */
async function screenOf(app: Playground) {
  // The editor may have stepped aside, and the picture must get the same room on both sides.
  if (await app.button("Show the editor").isVisible()) await app.click("Show the editor");
  await app.press("f");
  const passes = await app.passes.allInnerTexts();
  await expect(app.page.locator('.gains[aria-busy="true"]')).toHaveCount(0);
  const story = await app.page.locator(".story h2, .story-text").allInnerTexts();
  // The result is always fitted to its room, which a banner changes, and a link does not hold such folds.
  if (story[0] === "The result")
    return { passes, story, text: await app.page.locator(".gains table").textContent() };
  const shapes = await app.page
    .locator(".stage :is(.loop, .block, .row, .edge)")
    .evaluateAll((elements) =>
      elements.map((element) => [
        element.getAttribute("data-mark"),
        element.getAttribute("transform") ?? element.querySelector("path")?.getAttribute("d"),
      ]),
    );
  return { passes, story, text: await app.page.locator(".stage").textContent(), shapes };
}

test.use({ viewport: { width: 2600, height: 1800 } });

for (const seed of SEEDS) {
  test(`walk ${seed}: a link is the screen, and Back returns to the one before`, async ({
    app,
    page,
    stranger,
  }) => {
    test.slow();
    const random = seeded(seed);
    // Every action comes once, in a random order.
    const walk = [...ACTIONS];
    let before = await screenOf(app);
    while (walk.length > 0) {
      const { name, startsEntry, act } = walk.splice(random(walk.length), 1)[0]!;
      await test.step(name, async () => {
        await act(app, random);
        const after = await screenOf(app);
        expect(after.text).not.toBe("");

        const other = await stranger(await app.share());
        await expect.poll(() => screenOf(other)).toEqual(after);
        await expect(other.page.getByRole("alert")).toBeHidden();
        await other.page.close();

        if (startsEntry) {
          await page.goBack();
          await expect.poll(() => screenOf(app)).toEqual(before);
          await page.goForward();
          await expect.poll(() => screenOf(app)).toEqual(after);
        }
        before = after;
      });
    }
  });
}
