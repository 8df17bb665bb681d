import { CircleAlert, CircleCheck, CircleDashed, CircleHelp, CircleX, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import type { Status } from "../engine/types.ts";

const ICONS: Record<Status, LucideIcon> = {
  pass: CircleCheck,
  incomplete: CircleDashed,
  undecided: CircleHelp,
  wrong: CircleX,
  unreadable: CircleAlert,
};

/** The status with its sign. The word is the grader's own, unless another is given. */
export function StatusMark({ status, word = status }: { status: Status; word?: string }): JSX.Element {
  const Icon = ICONS[status];
  return (
    <span class="status" data-status={status}>
      <Icon /> {word}
    </span>
  );
}

/** A grader's sentence, with its quotations set as code. Unlike `Prose`, it leaves names as the answer spells them. */
export function Feedback({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : <code>{part}</code>))}</>;
}
