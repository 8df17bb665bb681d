import type { JSX } from "preact";
import { readable, run } from "../state/results.ts";
import { Unbroken } from "./Unbroken.tsx";
import { shortened } from "./words.ts";

/** A `quoted` span, or a name as IR spells it. A full stop after a name ends the sentence. */
const CODE = /(`[^`]+`|[%@]"[^"]*"|[%@][-\w$.]*[\w$])/;

/** A sentence of the engine's, with its names set as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(CODE);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 === 0 ? part : <Code text={part.startsWith("`") ? part.slice(1, -1) : inNotation(part)} />,
      )}
    </>
  );
}

/** The textbook's notation has no `@` or `%` in front of a name. A number keeps its sign, or it would read as a constant. */
export function inNotation(name: string): string {
  return run.value?.program.notation === "textbook"
    ? withReadableNames(name).replace(/^[@%](?!\d)/, "")
    : name;
}

function Code({ text }: { text: string }): JSX.Element {
  const shown = withReadableNames(text);
  return (
    <code title={shown === text ? undefined : text}>
      <Unbroken text={shown} />
    </code>
  );
}

/** Some IR, with its mangled names as their authors wrote them. */
export function withReadableNames(code: string): string {
  return code.replace(/(?<=[@%])("[^"]*"|[-\w$.]+)/g, (name) => shortened(readable(name)));
}
