// What a first visit downloads, and the limit on it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

export const MOST_BYTES = 1_600_000;

/** This quality is many times as quick as the best and gives larger files, so what passes with it needs no second look. */
const QUICK_QUALITY = 6;

/** The size with brotli of each file that a visit fetches. clang/, tasks/ and sandbox/ are only for those who use them. */
export function downloadSizes(site: string, quality = constants.BROTLI_MAX_QUALITY): Map<string, number> {
  const assets = readdirSync(join(site, "assets")).map((name) => `assets/${name}`);
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality };
  return new Map(
    ["index.html", "offline.js", ...assets].map((file) => [
      file,
      brotliCompressSync(readFileSync(join(site, file)), { params }).length,
    ]),
  );
}

function total(sizes: Map<string, number>): number {
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

export function tableOf(sizes: Map<string, number>): string {
  const rows: [string, number][] = [...sizes, ["in all, with brotli", total(sizes)]];
  return rows.map(([name, size]) => `${(size / 1000).toFixed(0).padStart(6)} kB  ${name}`).join("\n");
}

/** Says what is wrong, if a visit downloads too much. */
export function downloadExcess(site: string): string | undefined {
  if (/"\.\/(tasks|sandbox)\//.test(readFileSync(join(site, "index.html"), "utf8")))
    return "the page itself loads a file that only some visits are to fetch";
  if (total(downloadSizes(site, QUICK_QUALITY)) <= MOST_BYTES) return undefined;
  const sizes = downloadSizes(site);
  if (total(sizes) <= MOST_BYTES) return undefined;
  return `a visit would download more than ${MOST_BYTES / 1000} kB:\n${tableOf(sizes)}`;
}
