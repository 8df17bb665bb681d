// Asks the page's clang what LLVM's own passes do to the C.

import type { JSX } from "preact";
import { type Level, LEVELS } from "../clang/types.ts";
import { requestLog } from "../state/compiling.ts";
import { doc } from "../state/document.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";

const SUMMARIES: Record<Level, string> = {
  "-O1": "Simplify, and inline a little.",
  "-O2": "The usual level: also GVN, unrolling and vectorizing.",
  "-O3": "Also larger copies of loops and functions, for speed.",
  "-Os": "As -O2, but keep the code small.",
};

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
    </Menu>
  );
}
