import type { JSX } from "preact";
import { tasks } from "virtual:tasks";
import type { Link } from "../engine/types.ts";
import { doc, linkToInput } from "../state/document.ts";
import { openDocument } from "../state/history.ts";
import { course } from "../state/library.ts";
import { problems } from "../state/results.ts";
import { MenuItem } from "../widgets/Menu.tsx";
import { allProgress, type Progress } from "./progress.ts";
import { Feedback, StatusMark } from "./StatusMark.tsx";
import { KIND_NAMES, makeTask, TEMPLATES } from "./templates.ts";

export function TaskGallery(): JSX.Element {
  const progress = allProgress();
  const progressOn = (source: string): Progress | undefined => progress.find((it) => it.source === source);
  const others = progress.filter(({ source }) => !tasks.some((it) => it.source === source));
  const solved = tasks.filter(({ source }) => progressOn(source)?.status === "pass").length;
  return (
    <>
      <p class="soft">
        You have solved {solved} of the course’s {tasks.length} tasks. Your answers are kept in this browser.
      </p>
      <div class="examples task-gallery">
        {course.map(({ topic }, index) => (
          <Chapter key={topic} title={`Week ${index + 1} · ${topic}`}>
            {tasks
              .filter((it) => it.topic === topic)
              .map((it) => (
                <Entry key={it.title} task={it} kind={KIND_NAMES[it.kind]} progress={progressOn(it.source)} />
              ))}
          </Chapter>
        ))}
        <Chapter title="Other tasks that you have begun">
          {others.map((it) => (
            <Entry key={it.source} task={it} kind="" progress={it} />
          ))}
        </Chapter>
        <Chapter title="Make a task of the program on screen">
          {doc.source.value.trim() === "" || problems.value.length > 0
            ? []
            : TEMPLATES.map((it) => (
                <MenuItem
                  key={it.kind}
                  title={it.title}
                  summary=""
                  hint={it.summary}
                  onChoose={() => void makeTask(it)}
                />
              ))}
        </Chapter>
      </div>
    </>
  );
}

function Chapter({ title, children }: { title: string; children: JSX.Element[] }): JSX.Element | null {
  if (children.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>
        <span class="eyebrow">{title}</span>
      </h2>
      {children}
    </section>
  );
}

interface EntryProps {
  task: Pick<Link, "source" | "c" | "stages"> & { title: string };
  kind: string;
  progress: Progress | undefined;
}

function Entry({ task, kind, progress }: EntryProps): JSX.Element {
  const isSolved = progress?.status === "pass";
  const mark = <StatusMark status={isSolved ? "pass" : "incomplete"} word={isSolved ? "solved" : "begun"} />;
  return (
    <MenuItem
      title={<Feedback text={task.title} />}
      summary={progress ? mark : kind}
      isCurrent={task.source === doc.source.value}
      onChoose={() => openDocument(linkToInput(task))}
    />
  );
}
