// The user's own texts. Each is kept under its own key, until the user deletes it.

import type { Link } from "../engine/types.ts";
import { notify } from "./notices.ts";
import { freshId, readRecord, recordKeys, removeRecord, writeRecord } from "./storage.ts";

const KEY_START = "draft.";

export interface Draft {
  key: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  link: Link;
}

/** The text as it was opened or last saved, and its draft if it has one. */
let known: { source: string; key?: string } = { source: "" };

function readDraft(key: string): Draft | undefined {
  const { savedAt, link } = (readRecord(key) ?? {}) as Partial<Draft>;
  const isWhole =
    typeof savedAt === "number" && typeof link?.source === "string" && Array.isArray(link.stages);
  return isWhole ? { key, savedAt, link } : undefined;
}

/** Newest first. */
export function listDrafts(): Draft[] {
  return recordKeys(KEY_START)
    .flatMap((key) => readDraft(key) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

export function deleteDraft(draft: Draft): void {
  removeRecord(draft.key);
  if (known.key === draft.key) known = { source: known.source };
}

/** An opened text is nobody's draft until it is edited, unless a draft holds just this text. */
export function noteOpened(source: string): void {
  known = { source, key: listDrafts().find((draft) => draft.link.source === source)?.key };
}

export function saveDraft(link: Link): void {
  if (link.source.trim() === "" || (known.key === undefined && link.source === known.source)) return;
  // If another tab has written to the draft since, both texts are kept.
  const ownKey = known.key && readDraft(known.key)?.link.source === known.source ? known.key : undefined;
  const key = ownKey ?? KEY_START + freshId();
  if (writeRecord(key, { savedAt: Date.now(), link })) {
    known = { source: link.source, key };
  } else {
    notify(
      "The browser has no room to keep this text as a draft. It lasts as long as this tab: Back and reload still find it.",
    );
  }
}
