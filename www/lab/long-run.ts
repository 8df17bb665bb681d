// A run that takes long goes on in rounds, each with more fuel than the last. So there is always a report to show,
// and progress, and the user can stop it.

import { computed, effect, signal } from "@preact/signals";
import { Client } from "../engine/client.ts";
import type { RunReport } from "../engine/types.ts";
import { person } from "../state/person.ts";
import { run } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { measuring } from "./running.ts";

/** A round starts from the beginning. With this growth, all the earlier ones add a third to the time. */
const GROWTH = 4;

/** A worker of its own, so that the check does not wait for it, and Stop can end it. */
const client = new Client();

/** The latest round after the first, with the report of the first. */
const laterRound = signal<{ first: RunReport; report: RunReport } | null>(null);

/** The first report of the run that has been stopped. */
const stopped = signal<RunReport | null>(null);

export const latestReport = computed(() => {
  const first = measuring.reply.value?.answer;
  return laterRound.value?.first === first ? laterRound.value?.report : first;
});

export const isStopped = computed(() => stopped.value === measuring.reply.value?.answer);

export function toggleStopped(): void {
  stopped.value = isStopped.value ? null : (measuring.reply.value?.answer ?? null);
}

effect(() => {
  const reply = measuring.reply.value;
  const progress = latestReport.value?.progress;
  if (!reply?.answer || !progress || measuring.isPending.value || isStopped.value) return undefined;
  const first = reply.answer;
  const { run, request } = reply.question;
  let isWanted = true;
  const round = client.ask(run.program, "measure", { ...request, fuel: progress.done * GROWTH });
  round.then(
    (report) => isWanted && (laterRound.value = { first, report }),
    // The last report is still true, so a round that fails only stops the run.
    () => isWanted && (stopped.value = first),
  );
  return () => {
    isWanted = false;
    client.cancelJobs();
  };
});

// Ids hold within a run. From step to step the old counts stay until the new ones come, so that the
// picture is laid out only once.
effect(() => {
  const holds = person.laysCounts.value && measuring.reply.value?.question.run === run.value;
  visit.laidCounts.value = (holds ? latestReport.value?.counts : null) ?? null;
});
