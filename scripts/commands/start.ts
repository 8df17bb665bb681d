// npm start: builds the page and serves it on loopback. Arguments go to `vite preview`.

import { runPackage } from "../shell.ts";
import { buildSite } from "../site.ts";

buildSite();
runPackage("vite", ["preview", ...process.argv.slice(2)]);
