import { CircleQuestionMark } from "lucide-preact";
import type { JSX } from "preact";
import { SHORTCUTS } from "../keys.ts";
import { Menu } from "../widgets/Menu.tsx";

const KEY_NAMES: Record<string, string> = { ArrowRight: "→", ArrowLeft: "←", " ": "Space" };

export function HelpMenu(): JSX.Element {
  return (
    <Menu label="Help" class="button icon" face={<CircleQuestionMark />}>
      <h2 class="eyebrow">Your own code</h2>
      <p>Paste LLVM IR into the editor. This makes IR with readable names that no pass has touched:</p>
      <code class="command">
        clang -O1 -Xclang -disable-llvm-passes -fno-discard-value-names -S -emit-llvm file.c
      </code>
      <h2 class="eyebrow">Keys</h2>
      <ul class="shortcuts">
        {SHORTCUTS.map(({ keys: [key], help }) => (
          <li key={key}>
            <kbd>{KEY_NAMES[key] ?? key}</kbd> {help}
          </li>
        ))}
      </ul>
      <p class="soft">
        In the editor, press <kbd>Esc</kbd> first.
      </p>
    </Menu>
  );
}
