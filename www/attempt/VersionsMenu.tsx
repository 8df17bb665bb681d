// Where tabs have made several attempts on one input, this leads from one to another.

import { History } from "lucide-preact";
import type { JSX } from "preact";
import { type Attempt, attemptsOn, attemptText, openAttempt } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { dateAndTime } from "../widgets/words.ts";

export function VersionsMenu(): JSX.Element | null {
  const attempts = attemptsOn(doc.source.value);
  if (attempts.every(({ text }) => text === attemptText.value)) return null;
  const face = (
    <>
      <History /> Versions
    </>
  );
  return (
    <Menu label="Versions" class="button" face={face}>
      <p class="soft">You have worked on this input in more than one tab, and each version is kept.</p>
      {attempts.map((attempt) => (
        <MenuItem
          key={attempt.key}
          title={dateAndTime(attempt.savedAt)}
          summary={<code>{firstNewLine(attempt)}</code>}
          isCurrent={attempt.text === attemptText.value}
          onChoose={() => openAttempt(attempt)}
        />
      ))}
    </Menu>
  );
}

function firstNewLine({ text }: Attempt): string | undefined {
  const inputLines = new Set(doc.source.value.split("\n"));
  return text.split("\n").find((line) => !inputLines.has(line));
}
