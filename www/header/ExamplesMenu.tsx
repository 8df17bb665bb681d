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
  const topics = [...new Set(examples.value.map(({ topic }) => topic))];
  return (
    <Menu label="Examples" class="button" face={face}>
      <div class="examples">
        {topics.map((topic) => (
          <section key={topic} aria-label={topic}>
            <h2 class="eyebrow">{topic}</h2>
            {examples.value
              .filter((lesson) => lesson.topic === topic)
              .map((lesson) => (
                <MenuItem
                  key={lesson.title}
                  title={<Prose text={lesson.title} />}
                  summary={<Prose text={lesson.watch} />}
                  isCurrent={lesson === currentExample.value}
                  onChoose={() => openDocument(linkToInput(lesson))}
                />
              ))}
          </section>
        ))}
      </div>
    </Menu>
  );
}
