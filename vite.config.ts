import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let dist/ live under any sub-path.
  base: "./",
  appType: "mpa",
  worker: { format: "es" },
  build: { target: "es2023", chunkSizeWarningLimit: 700 },
  server: { host: "127.0.0.1", watch: { ignored: ["**/target/**"] } },
  preview: { host: "127.0.0.1" },
});
