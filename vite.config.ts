import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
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
    const onDemand = Object.fromEntries(
      ["tasks", "sandbox"].map((folder) => [folder, names.filter((name) => name.startsWith(`${folder}/`))]),
    );
    const [page, worker] = [bundle["index.html"], bundle["offline.js"]];
    if (page?.type !== "asset" || worker?.type !== "chunk") throw new Error("the build lacks an entry");
    const id = createHash("sha256").update(names.join()).update(page.source).digest("hex").slice(0, 12);
    worker.code = `const BUILD = ${JSON.stringify({ id, files, clangScripts, onDemand })};\n${worker.code}`;
  },
};

/** Only a visit that opens a task fetches tasks/, and only one that runs a script fetches sandbox/. */
const lazyNames = {
  chunkFileNames: ({ name, moduleIds }: { name: string; moduleIds: string[] }) => {
    const isSandbox = moduleIds.some((id) => id.includes("quickjs"));
    return `${name === "engine" ? "assets" : isSandbox ? "sandbox" : "tasks"}/[name]-[hash].js`;
  },
  assetFileNames: ({ names, originalFileNames }: { names: string[]; originalFileNames: string[] }) => {
    const isSandbox = names.includes("quickjs.wasm");
    const isForTasks = originalFileNames.some((name) => name.includes("www/tasks/"));
    return `${isSandbox ? "sandbox" : isForTasks ? "tasks" : "assets"}/[name]-[hash][extname]`;
  },
};

/** QuickJS's own glue names its own module, in whose place the sandbox has one that counts steps. */
const withoutPlainQuickJs: Plugin = {
  name: "without-plain-quickjs",
  enforce: "pre",
  transform: (code, id) =>
    id.includes("emscripten-module")
      ? code.replace(/new URL\("emscripten-module\.wasm", ?import\.meta\.url\)/g, "({})")
      : undefined,
};

/** The build's own list of licences leaves out what only a worker uses. */
const quickJsLicence: Plugin = {
  name: "quickjs-licence",
  generateBundle() {
    const source = readFileSync("node_modules/@jitl/quickjs-wasmfile-release-sync/LICENSE");
    this.emitFile({ type: "asset", fileName: "sandbox/licenses.md", source });
  },
};

export default defineConfig({
  // Relative addresses let dist/ live under any sub-path.
  base: "./",
  appType: "mpa",
  plugins: [prebuilt, clang(), clangHeaders(), quickJsLicence, offline],
  worker: {
    format: "es",
    plugins: () => [clangHeaders(), withoutPlainQuickJs],
    rolldownOptions: {
      // A visit fetches all of assets/, and clang's worker is only for those who compile.
      output: {
        ...lazyNames,
        // No chunk may import a worker's entry, since a browser may then run that a second time.
        codeSplitting: { groups: [{ name: "engine", test: /wasm\/stepopt\.js$/ }] },
        entryFileNames: ({ facadeModuleId }) =>
          `${facadeModuleId?.endsWith("/clang/worker.ts") ? CLANG_FOLDER : "assets"}/[name]-[hash].js`,
      },
    },
  },
  // Were it found only at the first compile, the development server would reload the page.
  optimizeDeps: {
    include: ["@bjorn3/browser_wasi_shim", "quickjs-emscripten-core", "@jitl/quickjs-wasmfile-release-sync"],
  },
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
        ...lazyNames,
        entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js"),
      },
    },
  },
  server: { host: "127.0.0.1", watch: { ignored: ["**/target/**"] } },
  preview: { host: "127.0.0.1" },
});
