// Asks the page's clang what LLVM's own passes do to the C.

import type { JSX } from "preact";
import { type Level, LEVELS } from "../clang/types.ts";
import { requestCompile, requestLog } from "../state/compiling.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";
import { catalog } from "../state/library.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";

const SUMMARIES: Record<Level, string> = {
  "-O1": "Simplify, and inline a little.",
  "-O2": "The usual level: also GVN, unrolling and vectorizing.",
  "-O3": "Also larger copies of loops and functions, for speed.",
  "-Os": "As -O2, but keep the code small.",
};

function runOurO2(): void {
  changePipeline(catalog.presets.find(({ id }) => id === "O2")?.stages ?? []);
  // Our passes start from the plain IR, which LLVM's log has replaced.
  if (doc.clangLevel.value !== null) requestCompile();
}

export function LevelMenu(): JSX.Element | null {
  if (!doc.c.value) return null;
  return (
    <Menu label="See what LLVM does" class="button soft" face="LLVM">
      <h2 class="eyebrow">LLVM's own run, pass by pass</h2>
      {LEVELS.map((level) => (
        <MenuItem
          key={level}
          title={<code>clang {level}</code>}
          summary={SUMMARIES[level]}
          isCurrent={level === doc.clangLevel.value}
          onChoose={() => requestLog(level)}
        />
      ))}
      <h2 class="eyebrow">Or every step inside the passes</h2>
      <MenuItem
        title="Our own -O2"
        summary="Fewer and simpler passes, in LLVM's order."
        onChoose={runOurO2}
      />
    </Menu>
  );
}
