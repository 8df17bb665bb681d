// Things that the user should know, shown until they are dismissed or another document is opened.

import { signal } from "@preact/signals";

export const notices = signal<string[]>([]);

export function notify(text: string): void {
  if (!notices.peek().includes(text)) notices.value = [...notices.peek(), text];
}

export function dismiss(text: string): void {
  notices.value = notices.value.filter((other) => other !== text);
}
