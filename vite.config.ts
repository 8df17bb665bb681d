import { createHash } from "node:crypto";
import { defineConfig, type Plugin } from "vite";
import { clang, CLANG_FOLDER, clangHeaders } from "./scripts/clang/plugin.ts";
import { prebuilt } from "./scripts/prebuilt.ts";

/** Tells the service worker what this build consists of. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const names = Object.keys(bundle).sort();
    const files = names.filter((name) => name.startsWith("assets/"));
    const clangScripts = names.filter((name) => name.startsWith(`${CLANG_FOLDER}/`) && name.endsWith(".js"));
    const [page, worker] = [bundle["index.html"], bundle["offline.js"]];
    if (page?.type !== "asset" || worker?.type !== "chunk") throw new Error("the build lacks an entry");
    const id = createHash("sha256").update(names.join()).update(page.source).digest("hex").slice(0, 12);
    worker.code = `const BUILD = ${JSON.stringify({ id, files, clangScripts })};\n${worker.code}`;
  },
};

export default defineConfig({
  // Relative addresses let dist/ live under any sub-path.
  base: "./",
  appType: "mpa",
  plugins: [prebuilt, clang(), clangHeaders(), offline],
  worker: {
    format: "es",
    plugins: () => [clangHeaders()],
    rolldownOptions: {
      // A visit fetches all of assets/, and clang's worker is only for those who compile.
      output: {
        entryFileNames: ({ facadeModuleId }) =>
          `${facadeModuleId?.endsWith("/clang/worker.ts") ? CLANG_FOLDER : "assets"}/[name]-[hash].js`,
      },
    },
  },
  // Were it found only at the first compile, the development server would reload the page.
  optimizeDeps: { include: ["@bjorn3/browser_wasi_shim"] },
  build: {
    target: "es2023",
    // The page's content security policy refuses `data:` addresses.
    assetsInlineLimit: 0,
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
