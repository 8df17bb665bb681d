import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { openDocument } from "../state/history.ts";
import { currentExample, examples } from "../state/library.ts";
import { linkToInput } from "../state/workspace.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { Prose } from "../widgets/Prose.tsx";

export function ExamplesMenu(): JSX.Element {
  const face = (
    <>
      Examples <ChevronDown />
    </>
  );
  return (
    <Menu label="Examples" class="button" face={face}>
      {examples.value.map((lesson) => (
        <MenuItem
          key={lesson.title}
          title={<Prose text={lesson.title} />}
          summary={<Prose text={lesson.watch} />}
          isCurrent={lesson === currentExample.value}
          onChoose={() => openDocument(linkToInput(lesson))}
        />
      ))}
    </Menu>
  );
}
