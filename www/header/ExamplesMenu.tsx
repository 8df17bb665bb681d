import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Lesson, Stage } from "../engine/types.ts";
import { MOST_CHIPS } from "../pipeline/Pipeline.tsx";
import { linkToInput } from "../state/document.ts";
import { openDocument } from "../state/history.ts";
import { catalog, course, currentExample, examples } from "../state/library.ts";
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

function lessonsWith({ pass }: Stage): number {
  return examples.filter(({ stages }) => stages.some((stage) => stage.pass === pass)).length;
}

/** Names the pass that a lesson is about: a main one, or else its rarest. The others only prepare or tidy. */
function subjectOf({ stages }: Lesson): string | undefined {
  if (stages.length > MOST_CHIPS) return undefined;
  const isMain = ({ pass }: Stage): boolean => catalog.passes.some((it) => it.name === pass && it.isMain);
  const rarest = stages.toSorted((a, b) => lessonsWith(b) - lessonsWith(a)).at(-1);
  return (stages.findLast(isMain) ?? rarest)?.pass;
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
  // A pass that several lessons in a row are about is named once, so that the course fits on a slide.
  const subjects = lessons.map(subjectOf);
  return (
    <section aria-label={topic}>
      <h2>
        <span class="eyebrow">
          Week {number} · {topic}
        </span>
      </h2>
      {lessons.map((lesson, index) => (
        <MenuItem
          key={lesson.title}
          title={<Prose text={lesson.title} />}
          summary={subjects[index] !== subjects[index - 1] && <code>{subjects[index]}</code>}
          hint={lesson.watch}
          isCurrent={lesson === currentExample.value}
          onChoose={() => openDocument(linkToInput(lesson))}
        />
      ))}
    </section>
  );
}
