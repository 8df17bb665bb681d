import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Lesson } from "../engine/types.ts";
import { linkToInput } from "../state/document.ts";
import { openDocument } from "../state/history.ts";
import { course, currentExample } from "../state/library.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { SearchField } from "../widgets/SearchField.tsx";
import { examplesFor } from "./example-search.ts";

export function ExamplesMenu(): JSX.Element {
  const face = (
    <>
      Examples <ChevronDown />
    </>
  );
  return (
    <Menu label="Examples" class="button" face={face}>
      <Gallery />
    </Menu>
  );
}

function Gallery(): JSX.Element {
  const [query, setQuery] = useState("");
  const found = examplesFor(query);
  const chapters = course
    .map(({ topic, lessons }, index) => ({
      topic,
      number: index + 1,
      lessons: lessons.filter((lesson) => found.includes(lesson)),
    }))
    .filter(({ lessons }) => lessons.length > 0);
  return (
    <>
      <SearchField label="Search the examples" onSearch={setQuery} />
      {chapters.length === 0 && <p role="status">No example has these words.</p>}
      <div class="examples">
        {chapters.map((chapter) => (
          <Chapter key={chapter.topic} {...chapter} />
        ))}
      </div>
    </>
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
