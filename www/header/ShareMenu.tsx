import { computed } from "@preact/signals";
import { Check, Link as LinkIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { unseenName } from "../../package/grading/result.ts";
import { messageOf } from "../../package/message.ts";
import type { Link } from "../engine/types.ts";
import { lessonTitle } from "../lessons/lesson.ts";
import { pageAddress, permalink } from "../state/address.ts";
import { link, linkToInput } from "../state/document.ts";
import { run } from "../state/results.ts";
import { task } from "../state/task.ts";
import { copy, CopyField } from "../widgets/CopyField.tsx";
import { Menu } from "../widgets/Menu.tsx";

/** Many mail and chat programs cut a link that is longer. */
const LONG_LINK = 8000;

type Shared = { address: string; embedded: string } | { refusal: string };

async function share(shown: Link, page: string, guestPage: string): Promise<Shared> {
  if (unseenName(shown.source) !== undefined)
    return { refusal: "Students are not to see this program. Go back to the task, and share that." };
  try {
    return { address: await permalink(shown, page), embedded: await permalink(shown, guestPage) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

/** A task is shared as a student is to get it, whatever its teacher has on screen. */
const sharedLink = computed<Link>(() => {
  const { source, c, stages, notation } = link.value;
  return task.value ? { ...linkToInput({ source, c, stages }), notation } : link.value;
});

/** The keys still step while the menu is open, so the links follow the document. */
function useShared(): Shared | undefined {
  const shown = sharedLink.value;
  const page = pageAddress();
  const [made, setMade] = useState<{ shown: Link; page: string; shared: Shared }>();
  useEffect(() => {
    void share(shown, page, pageAddress({ embed: true })).then((shared) => setMade({ shown, page, shared }));
  }, [shown, page]);
  return made?.shown === shown && made.page === page ? made.shared : undefined;
}

/** A title may come from a stranger's lesson. HTML and Markdown both read a character reference as text. */
function escaped(text: string): string {
  return text.replace(/[^\p{L}\p{N} ,.:-]/gu, (character) => `&#${character.codePointAt(0) ?? 0};`);
}

function title(): string {
  const passes = run.value?.outline.log ? "LLVM's run" : link.value.stages.map(({ pass }) => pass).join(", ");
  return escaped(`stepopt: ${task.value?.title ?? lessonTitle.value ?? passes}`);
}

function iframe(address: string): string {
  const source = address.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="${title()}" width="100%" height="560" loading="lazy" style="border: 1px solid #8885"></iframe>`;
}

export function ShareMenu(): JSX.Element {
  const face = (
    <>
      <LinkIcon /> Share
    </>
  );
  return (
    <Menu label="Share" class="button outlined" face={face}>
      <SharedLink />
    </Menu>
  );
}

function SharedLink(): JSX.Element {
  const shared = useShared();
  const address = shared && "address" in shared ? shared.address : undefined;

  // Opening the menu copies the link. After that, the clipboard changes only when the user asks.
  const hasTriedCopying = useRef(false);
  const [copied, setCopied] = useState<string>();
  // An ordinary effect waits for the next paint, and would never run if the menu were closed before that.
  useLayoutEffect(() => {
    if (address === undefined || hasTriedCopying.current) return;
    hasTriedCopying.current = true;
    void copy(address).then((isCopied) => isCopied && setCopied(address));
  }, [address]);

  if (!shared) return <p class="soft">Making the link…</p>;
  if ("refusal" in shared) return <p role="alert">{shared.refusal}</p>;
  return (
    <div class="share">
      <strong class="menu-row" role="status">
        {copied === address && <Check />}
        {copied === address ? "Link copied" : "Copy this link"}
      </strong>
      <CopyField label={task.value ? "Link to this task" : "Link to this step"} text={shared.address} />
      <CopyField label="Markdown" text={`[${title()}](<${shared.address}>)`} />
      {!task.value && <CopyField label="Embed in a page" text={iframe(shared.embedded)} />}
      <p class="soft">
        {task.value
          ? "It holds the task, and no answer. To send an answer, use Hand in."
          : `It holds the ${link.value.c === null ? "" : "C, the "}IR, the passes, the view and this step.`}{" "}
        Nothing is uploaded.
        {shared.address.length > LONG_LINK && " It is long, and some mail and chat programs may cut it."}
      </p>
    </div>
  );
}
