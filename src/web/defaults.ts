// Generated from the Rust types by `BLESS=1 cargo test`. Do not edit.

import type { Link } from "./types";

export const EMPTY_LINK: Link = {
  "source": "",
  "c": null,
  "lastMatch": null,
  "stages": [],
  "notation": null,
  "view": "graph",
  "detail": false,
  "heat": false,
  "analysis": null,
  "function": null,
  "step": null,
  "summary": null,
  "shownFunction": null,
  "aligned": null,
  "alignedDecision": null,
  "heatDismissed": false,
  "foldedBlocks": [],
  "foldedLoops": [],
  "unfoldedBlocks": [],
  "unfoldedFunctions": [],
  "inside": null,
  "clangLevel": null,
  "answer": null,
  "editsTask": false
};
