// Where tabs have made several attempts on one input, this leads from one to another.

import { History } from "lucide-preact";
import type { JSX } from "preact";
import { type Attempt, attemptsOn, attemptText, openAttempt, startingText } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { dateAndTime } from "../widgets/words.ts";

export function VersionsMenu(): JSX.Element | null {
  const attempts = attemptsOn(doc.source.value);
  // A link's answer has a banner of its own that leads to the user's.
  if (doc.answer.value !== null || attempts.every(({ text }) => text === attemptText.value)) return null;
  const face = (
    <>
      <History /> Versions
    </>
  );
  return (
    <Menu label="Versions" class="button" face={face}>
      <p class="soft">You have more than one version for this input, as from two tabs. Each is kept.</p>
      {attempts.map((attempt) => (
        <MenuItem
          key={attempt.key}
          title={dateAndTime(attempt.savedAt)}
          summary={<code>{tellingLine(attempt, attempts)}</code>}
          isCurrent={attempt.text === attemptText.value}
          onChoose={() => openAttempt(attempt)}
        />
      ))}
    </Menu>
  );
}

/** Gives the first line that no other version has, or else the first that the input lacks. */
function tellingLine(attempt: Attempt, all: Attempt[]): string | undefined {
  const firstNotIn = (texts: string[]): string | undefined => {
    const known = new Set(texts.flatMap((text) => text.split("\n")));
    return attempt.text.split("\n").find((line) => !known.has(line));
  };
  const others = all.filter((other) => other !== attempt).map(({ text }) => text);
  return firstNotIn([startingText.value, ...others]) ?? firstNotIn([startingText.value]);
}
