import { createHash } from "node:crypto";
import { defineConfig, type Plugin } from "vite";
import { prebuilt } from "./scripts/prebuilt.ts";

/** Tells the service worker what this build consists of. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = Object.keys(bundle)
      .filter((name) => name.startsWith("assets/"))
      .sort();
    const [page, worker] = [bundle["index.html"], bundle["offline.js"]];
    if (page?.type !== "asset" || worker?.type !== "chunk") throw new Error("the build lacks an entry");
    const id = createHash("sha256").update(files.join()).update(page.source).digest("hex").slice(0, 12);
    worker.code = `const BUILD = ${JSON.stringify({ id, files })};\n${worker.code}`;
  },
};

export default defineConfig({
  // Relative addresses let dist/ live under any sub-path.
  base: "./",
  appType: "mpa",
  plugins: [prebuilt, offline],
  worker: { format: "es" },
  build: {
    target: "es2023",
    // `scripts/download.ts` holds the limit, on the compressed size.
    chunkSizeWarningLimit: Infinity,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: { index: "index.html", offline: "www/offline/worker/offline.ts" },
      // A service worker rules the folder that it lies in, and is found again by its name.
      output: {
        entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js"),
      },
    },
  },
  server: { host: "127.0.0.1", watch: { ignored: ["**/target/**"] } },
  preview: { host: "127.0.0.1" },
});
