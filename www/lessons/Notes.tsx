import "./lessons.css";

import type { JSX } from "preact";
import type { StepEntry } from "../engine/types.ts";
import { Prose } from "../widgets/Prose.tsx";
import { notesOn } from "./lesson.ts";

export function Notes({ step }: { step: StepEntry | undefined }): JSX.Element {
  return (
    <>
      {notesOn(step).map((text) => (
        <Note key={text} title="Note" text={text} />
      ))}
    </>
  );
}

export function Note({ title, text }: { title: string; text: string }): JSX.Element {
  return (
    <p class="note">
      <strong>{title}.</strong> <Prose text={text} />
    </p>
  );
}
