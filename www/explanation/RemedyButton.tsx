// A remedy appears only once the engine has tried the remedy, and seen it help.

import { WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { liveQuery } from "../engine/live-query.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { RemedyEntry } from "../engine/types.ts";
import type { Decision } from "../state/decisions.ts";
import { doc } from "../state/document.ts";
import { program } from "../state/program.ts";
import { changePipeline } from "../state/history.ts";
import { run } from "../state/results.ts";
import { rankOf } from "./grouping.ts";
import { withRestrict } from "./restrict.ts";

/** Stepping past a decision asks nothing. */
const PAUSE_MILLISECONDS = 100;

const MOST_TRIED_FOR_THE_LEAD = 60;

/** Of all the refusals of a pass that does nothing, the first that can be helped, wholly or else in part. */
const lead = liveQuery(
  () => (run.value && run.value.outline.idleStage !== null ? run.value : null),
  async ({ program, decisions, outline }) => {
    const refusals = decisions.filter(({ stage, under }) => stage === outline.idleStage && under === null);
    let fallback: RemedyEntry | null = null;
    for (const { index } of refusals
      .sort((a, b) => rankOf(a) - rankOf(b))
      .slice(0, MOST_TRIED_FOR_THE_LEAD)) {
      const remedy = await laboratory.ask(program, "remedy", index);
      if (remedy?.suffices) return remedy;
      fallback ??= remedy;
    }
    return fallback;
  },
);

const TRYING = <span class="soft trying">Trying remedies…</span>;

export function LeadingRemedy(): JSX.Element | null {
  return lead.isPending.value ? TRYING : <Offer remedy={lead.reply.value?.answer} />;
}

/** A remedy that only goes part of the way is not worth a button beside the leading one. */
function addsNothing(own: RemedyEntry | null | undefined, leading: RemedyEntry | null | undefined): boolean {
  return own?.label === leading?.label || (Boolean(leading) && own?.suffices === false);
}

/** `isLed` says that the leading remedy is on screen, and need not be repeated. */
export function RemedyButton({
  decision,
  isLed,
}: {
  decision: Decision;
  isLed: boolean;
}): JSX.Element | null {
  const [tried, setTried] = useState<{ decision: Decision; remedy: RemedyEntry | null }>();
  const asked = run.value?.program;
  useEffect(() => {
    if (!asked) return undefined;
    const timer = setTimeout(() => {
      void laboratory
        .ask(asked, "remedy", decision.index)
        .catch(() => null)
        .then((remedy) => setTried({ decision, remedy }));
    }, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [decision]);

  if (isLed && (lead.isPending.value || addsNothing(tried?.remedy, lead.reply.value?.answer))) return null;
  if (tried?.decision !== decision) return isLed ? null : TRYING;
  return <Offer remedy={tried.remedy} />;
}

function apply({ stages, source, restricted }: RemedyEntry): void {
  const c = doc.lastMatch.value === null ? doc.c.value : null;
  const edited =
    c !== null && restricted ? withRestrict(c, restricted, run.value?.outline.functions ?? []) : null;
  changePipeline(stages, source ?? undefined, edited ?? undefined);
}

function Offer({ remedy }: { remedy: RemedyEntry | null | undefined }): JSX.Element | null {
  // It would undo what the user has changed since it was tried.
  if (!remedy || run.value?.program !== program.value) return null;
  return (
    <button class="button remedy" onClick={() => apply(remedy)}>
      <WandSparkles />
      <span>{remedy.label}</span>
    </button>
  );
}
