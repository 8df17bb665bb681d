// Condenses a log of LLVM's to a text that can be edited and shared, and says how far that has come.

import { signal } from "@preact/signals";
import { Client } from "../engine/client.ts";

/** The share of the log that has been read, while one is being read. */
export const logProgress = signal<number | null>(null);

/** Gives null for a text that is no log, or has no whole function. */
export async function condense(log: string): Promise<string | null> {
  // A worker's memory never shrinks, so a log gets a worker of its own.
  const client = new Client();
  try {
    logProgress.value = 0;
    if (!(await client.tell("beginLog", log))) return null;
    for (;;) {
      const { share, condensed } = await client.tell("continueLog");
      if (share >= 1) return condensed;
      logProgress.value = share;
    }
  } finally {
    client.close();
    logProgress.value = null;
  }
}
