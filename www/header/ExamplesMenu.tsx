import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import type { Lesson } from "../engine/types.ts";
import { openDocument } from "../state/history.ts";
import { course, currentExample } from "../state/library.ts";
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
      <div class="examples">
        {course.value.map(({ topic, lessons }, index) => (
          <Chapter key={topic} number={index + 1} topic={topic} lessons={lessons} />
        ))}
      </div>
    </Menu>
  );
}

function Chapter({
  number,
  topic,
  lessons,
}: {
  number: number;
  topic: string;
  lessons: Lesson[];
}): JSX.Element {
  // A pass that the whole chapter is about is named once.
  const shared = lessons[0]?.stages.find(({ pass }) =>
    lessons.every(({ stages }) => stages.some((stage) => stage.pass === pass)),
  );
  return (
    <section aria-label={topic}>
      <h2>
        <span class="eyebrow">
          {number}. {topic}
        </span>
        {shared && <code>{shared.pass}</code>}
      </h2>
      {lessons.map((lesson) => (
        <MenuItem
          key={lesson.title}
          title={<Prose text={lesson.title} />}
          summary={!shared && <code>{lesson.stages[0]?.pass}</code>}
          hint={lesson.watch}
          isCurrent={lesson === currentExample.value}
          onChoose={() => openDocument(linkToInput(lesson))}
        />
      ))}
    </section>
  );
}
