// Things that the user should know, shown until they are dismissed or another document is opened.

import { visit } from "./visit.ts";

export function notify(text: string): void {
  if (!visit.notices.peek().includes(text)) visit.notices.value = [...visit.notices.peek(), text];
}

export function dismiss(text: string): void {
  visit.notices.value = visit.notices.value.filter((other) => other !== text);
}
