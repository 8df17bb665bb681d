// npm run dev: serves the page from its sources, on an engine that is quick to build and slow to run.

import { runPackage } from "../shell.ts";
import { buildEngine } from "../site.ts";

buildEngine("debug");
runPackage("vite", process.argv.slice(2));
