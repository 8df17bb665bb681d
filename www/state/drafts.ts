// The user's own texts. Each is kept under its own key, until the user deletes it.

import { computed } from "@preact/signals";
import type { Link } from "../engine/types.ts";
import { doc, link } from "./document.ts";
import { notify } from "./notices.ts";
import { person } from "./person.ts";
import { freshId, newestFirst, readRecord, recordKeys, removeRecord, writeRecord } from "./storage.ts";
import { assign, isSameData } from "./store.ts";
import { visit } from "./visit.ts";

const KEY_START = "draft.";

export interface Draft {
  key: string;
  /** When its text or its pipeline was last changed, in milliseconds since 1970. */
  savedAt: number;
  link: Link;
}

function readDraft(key: string): Draft | undefined {
  const { savedAt, link } = (readRecord(key) ?? {}) as Partial<Draft>;
  const isWhole =
    typeof savedAt === "number" && typeof link?.source === "string" && Array.isArray(link.stages);
  return isWhole ? { key, savedAt, link } : undefined;
}

export function loadDrafts(): void {
  person.drafts.value = newestFirst(recordKeys(KEY_START).flatMap((key) => readDraft(key) ?? []));
}

function draftsWithout(key: string): Draft[] {
  return person.drafts.value.filter((draft) => draft.key !== key);
}

export function deleteDraft({ key }: Draft): void {
  removeRecord(key);
  person.drafts.value = draftsWithout(key);
}

/** A draft of the first release has no field for C. */
export function haveSameTexts(a: Link, b: Link | null | undefined): boolean {
  return a.source === b?.source && (a.c ?? null) === (b.c ?? null);
}

export function draftHolding(shown: Link): Draft | null {
  return person.drafts.value.find((draft) => haveSameTexts(shown, draft.link)) ?? null;
}

/** The user's own text, where another has taken its place. */
export const draftSetAside = computed(() => {
  const aside = visit.setAside.value;
  if (aside?.source !== doc.source.value) return undefined;
  return person.drafts.value.find(
    ({ key, link: own }) => key === aside.draftKey && !haveSameTexts(own, link.value),
  );
});

export function offerToBringBack(draft: Draft | null | undefined): void {
  visit.setAside.value = draft ? { draftKey: draft.key, source: doc.source.value } : null;
}

/** The document's draft, unless it has been deleted, or another tab has put its own work there. */
function ownDraft(): Draft | undefined {
  const known = visit.draft.value;
  if (!known) return undefined;
  const stored = readDraft(known.key);
  return stored && haveSameTexts(known.link, stored.link) && isSameData(stored.link.stages, known.link.stages)
    ? stored
    : undefined;
}

function write(key: string, savedAt: number): void {
  const record = { savedAt, link: link.value };
  if (!writeRecord(key, record)) {
    notify(
      "The browser has no room to keep this text as a draft. It lasts as long as this tab: Back and reload still find it.",
    );
    return;
  }
  const draft = { key, ...record };
  person.drafts.value = newestFirst([draft, ...draftsWithout(key)]);
  assign(visit, { draft, savedLink: draft.link });
}

/** Only a change that was made in this tab is saved, so an idle tab never writes over another's work. */
export function saveDraft(): void {
  const shown = link.value;
  const saved = visit.savedLink.value;
  if ((shown.source + (shown.c ?? "")).trim() === "" || isSameData(shown, saved)) return;
  const own = ownDraft();
  if (!saved || !haveSameTexts(shown, saved)) {
    write(own?.key ?? KEY_START + freshId(), Date.now());
  } else if (own && !isSameData(shown.stages, saved.stages)) {
    write(own.key, Date.now());
  } else if (own && isSameData(shown.stages, own.link.stages)) {
    // Another step or view is worth keeping, but it does not make the draft newer.
    write(own.key, own.savedAt);
  }
}
