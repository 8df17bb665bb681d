import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { downloadExcess, MOST_BYTES } from "../../scripts/download.ts";

/** Bytes that do not compress. */
const noise = (seed: string, outputLength: number) =>
  createHash("shake128", { outputLength }).update(seed).digest();

test("the limit is on the compressed size of all files together", (context) => {
  const site = mkdtempSync(join(tmpdir(), "stepopt-"));
  context.after(() => rmSync(site, { recursive: true }));
  mkdirSync(join(site, "assets"));
  writeFileSync(join(site, "index.html"), " ".repeat(MOST_BYTES));
  writeFileSync(join(site, "offline.js"), "");
  writeFileSync(join(site, "assets/engine.wasm"), noise("engine", MOST_BYTES - 10_000));
  assert.equal(downloadExcess(site), undefined);

  writeFileSync(join(site, "assets/font.woff2"), noise("font", 20_000));
  assert.match(
    downloadExcess(site)!,
    /more than 1600 kB[^]*20 kB {2}assets\/font.woff2[^]*1610 kB {2}in all/,
  );
});
