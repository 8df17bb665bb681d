// A question to the laboratory that is asked again whenever it changes. Only the newest is ever asked, and
// the last answer stays until the next comes.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { messageOf } from "../../package/message.ts";

/** A held key or a word being typed asks nothing until it is over. */
const PAUSE_MILLISECONDS = 60;

export type Reply<Question, Answer> = { question: Question } & (
  { answer: Answer; failure?: undefined } | { answer?: undefined; failure: string }
);

interface LiveQuery<Question, Answer> {
  reply: ReadonlySignal<Reply<Question, Answer> | null>;
  /** The reply is to an earlier question. */
  isPending: ReadonlySignal<boolean>;
}

export function liveQuery<Question extends object, Answer>(
  pose: () => Question | null,
  ask: (question: Question) => Promise<Answer>,
): LiveQuery<Question, Answer> {
  const wanted = computed(pose);
  const reply = signal<Reply<Question, Answer> | null>(null);
  let timer: number | undefined;
  let isAsking = false;

  async function askNewest(): Promise<void> {
    const question = wanted.value;
    if (isAsking || !question || question === reply.value?.question) return;
    isAsking = true;
    const result = await ask(question).then(
      (answer) => ({ question, answer }),
      (error: unknown) => ({ question, failure: messageOf(error) }),
    );
    isAsking = false;
    if (question === wanted.value) reply.value = result;
    else askSoon();
  }

  function askSoon(): void {
    clearTimeout(timer);
    if (wanted.peek()) timer = setTimeout(() => void askNewest(), PAUSE_MILLISECONDS);
    else reply.value = null;
  }

  wanted.subscribe(askSoon);
  return { reply, isPending: computed(() => wanted.value !== (reply.value?.question ?? null)) };
}
