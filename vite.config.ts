import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let dist/ live under any sub-path.
  base: "./",
  appType: "mpa",
  worker: { format: "es" },
  build: { target: "es2023", chunkSizeWarningLimit: 700, license: { fileName: "licenses.md" } },
  server: { host: "127.0.0.1", watch: { ignored: ["**/target/**"] } },
  preview: { host: "127.0.0.1" },
});
