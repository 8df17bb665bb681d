// What the header has in the place of the pipeline while a task is open.

import { ChevronDown, Send } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { unseenName } from "../../package/grading/result.ts";
import { messageOf } from "../../package/message.ts";
import type { AnswerKind, TaskEntry } from "../engine/types.ts";
import { lessonFile } from "../lessons/lesson-file.ts";
import { pageAddress, permalink } from "../state/address.ts";
import { attemptText } from "../state/attempts.ts";
import { link, linkToInput } from "../state/document.ts";
import { showTask } from "../state/lab-mode.ts";
import { CopyField } from "../widgets/CopyField.tsx";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { save } from "../widgets/save.ts";
import { gradeClass } from "./class.ts";
import { pickFiles } from "./files.ts";
import { grade, grading } from "./grading.ts";
import { recordReference } from "./reference.ts";
import { Feedback, StatusMark } from "./StatusMark.tsx";

const FILE_NAMES: Record<AnswerKind, string> = {
  transformation: "answer.ll",
  analysis: "answer.js",
  rules: "answer.txt",
};

export function TaskHeader({ task }: { task: TaskEntry }): JSX.Element {
  const unseen = unseenName(link.value.source);
  if (unseen !== undefined) return <h2 class="task-title">The unseen program {unseen}</h2>;
  const teacherFace = (
    <>
      For teachers <ChevronDown />
    </>
  );
  const handInFace = (
    <>
      <Send /> Hand in
    </>
  );
  return (
    <>
      <h2 class="task-title">
        <Feedback text={task.title} />
      </h2>
      <Menu label="Hand in" class="button primary" face={handInFace}>
        <HandIn kind={task.kind} />
      </Menu>
      <Menu label="For teachers" class="button" face={teacherFace}>
        <TeacherTools task={task} />
      </Menu>
    </>
  );
}

function HandIn({ kind }: { kind: AnswerKind }): JSX.Element {
  const answer = attemptText.value;
  const [made, setMade] = useState<{ answer: string; address?: string; refusal?: string }>();
  useEffect(() => {
    permalink({ ...linkToInput(link.peek()), answer }, pageAddress({ present: false })).then(
      (address) => setMade({ answer, address }),
      (error: unknown) => setMade({ answer, refusal: messageOf(error) }),
    );
  }, [answer]);
  const current = made?.answer === answer ? made : undefined;
  return (
    <div class="share hand-in">
      <p>
        <strong>Send your teacher this link, or the file.</strong> Each holds your answer as it is now.
        Nothing is uploaded.
      </p>
      {grade.value && !grading.isPending.value && (
        <p>
          Here it gets: <StatusMark status={grade.value.status} />
        </p>
      )}
      {current?.address && <CopyField label="Link to your answer" text={current.address} />}
      {current?.refusal && <p role="alert">{current.refusal}</p>}
      <button class="button outlined" onClick={() => save(FILE_NAMES[kind], answer)}>
        Save {FILE_NAMES[kind]}
      </button>
    </div>
  );
}

function TeacherTools({ task }: { task: TaskEntry }): JSX.Element {
  return (
    <>
      <MenuItem
        title="Grade a folder of answers"
        summary="Or drop the folder on the page. Nothing is uploaded."
        onChoose={() => pickFiles({ isFolder: true }, (files) => void gradeClass(files))}
      />
      <MenuItem
        title="Edit the task"
        summary="Its words, its goals and its program"
        onChoose={() => showTask({ editsTask: true })}
      />
      {task.goals.some((goal) => goal.endsWith("reference")) && (
        <MenuItem
          title="Record my facts as the reference"
          summary="The task gets the facts, and not your script"
          onChoose={() => void recordReference()}
        />
      )}
      <MenuItem
        title="Save the task"
        summary="As task.ll, for the command stepopt-grade"
        onChoose={() => void lessonFile().then((content) => save("task.ll", content))}
      />
      <p class="soft">Share gives the link for students. It does not hold your own answer.</p>
    </>
  );
}
