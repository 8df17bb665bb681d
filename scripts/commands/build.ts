// npm run build: writes the static site to dist/.

import { buildSite } from "../site.ts";

buildSite();
