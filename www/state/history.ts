// Keeps the workspace in the browser's history, the address bar and the drafts.
//
// A history entry holds the whole workspace, so Back, Forward and a reload bring back everything. Opening a
// document or changing the pipeline starts a new entry; typing and stepping update the present one.

import { batch, signal } from "@preact/signals";
import { messageOf } from "../engine/connection.ts";
import { engine } from "../engine/engine.ts";
import type { Link, Stage } from "../engine/types.ts";
import { listDrafts, noteOpened, saveDraft } from "./drafts.ts";
import { examples, haveSamePasses } from "./library.ts";
import { isEmbedded, pageAddress } from "./mode.ts";
import { notices, notify } from "./notices.ts";
import { link } from "./results.ts";
import { freshId } from "./storage.ts";
import { linkToInput, open, source, stages, wantedStep } from "./workspace.ts";

/** Browsers limit how often a page may write to its history. */
const SAVE_DELAY_MILLISECONDS = 350;

interface Entry {
  version: 1;
  id: string;
  link: Link;
}

/** There is none between leaving one entry and opening the next. */
let entryId: string | undefined;
let saveTimer: number | undefined;

/** Opening this text has put one of the user's own aside. */
export const setAside = signal<{ source: string } | null>(null);

/** A page hears of Back only after it has left the entry, too late to write its last changes there. */
const lastSeen = new Map<string, Link>();

export async function permalink(shown: Link, page = pageAddress()): Promise<string> {
  return `${page}#${await engine.encodeLink(shown)}`;
}

function welcome(): Link {
  return linkToInput(examples.value[0] ?? { source: "", stages: [] });
}

function save(): void {
  clearTimeout(saveTimer);
  if (entryId === undefined || isEmbedded) return;
  const entry: Entry = { version: 1, id: entryId, link: link.value };
  saveDraft(entry.link);
  lastSeen.delete(entry.id);
  try {
    history.replaceState(entry, "");
  } catch {
    lastSeen.set(entry.id, entry.link);
  }
}

async function updateAddress(): Promise<void> {
  const [id, shown] = [entryId, link.value];
  const isWelcome = JSON.stringify(shown) === JSON.stringify(welcome());
  // A text too long for a link leaves the address bare, which is better than stale.
  const address = isWelcome ? pageAddress() : await permalink(shown).catch(() => pageAddress());
  if (id !== undefined && id === entryId && shown === link.value)
    history.replaceState(history.state, "", address);
}

function saveSoon(): void {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => {
    save();
    void updateAddress();
  }, SAVE_DELAY_MILLISECONDS);
}

function show(opened: Link): void {
  notices.value = [];
  open(opened);
  noteOpened(source.value);
}

function inNewEntry(change: () => void): void {
  save();
  if (!isEmbedded) history.pushState(null, "", pageAddress());
  entryId = freshId();
  batch(change);
  save();
  saveSoon();
}

/** Back undoes it, and what the user had typed stays among the drafts. */
export function openDocument(opened: Link): void {
  const left = source.value;
  inNewEntry(() => show(opened));
  const isKept = left !== source.value && listDrafts().some((draft) => draft.link.source === left);
  setAside.value = isKept ? { source: source.value } : null;
}

/** The user has put a new text in the place of all the old one, as by pasting over it. */
export function replaceSource(text: string): void {
  const change = (): void => {
    show({ ...link.value, source: text, function: null, step: null });
    noteOpened("");
  };
  if (source.value === "") change();
  else inNewEntry(change);
  if (/^\s*;/.test(text)) void adoptLesson(source.value);
}

/** A lesson file brings its own pipeline. What is wrong with its header shows under the editor. */
async function adoptLesson(text: string): Promise<void> {
  const lesson = await engine.readLesson(text).catch(() => null);
  if (lesson && source.value === text) stages.value = lesson.stages;
}

/** An edit that the page makes for the user. Back undoes it. */
export function changeSource(text: string): void {
  inNewEntry(() => (source.value = text));
}

export function changePipeline(changed: Stage[], text = source.value): void {
  inNewEntry(() => {
    source.value = text;
    // A step is named by its pass's place in the pipeline.
    if (!haveSamePasses(changed, stages.value)) wantedStep.value = null;
    stages.value = changed;
  });
}

/** Opens what the browser's present entry holds, or else what its address names. */
async function arrive(): Promise<void> {
  const stored = history.state as Partial<Entry> | null;
  if (stored?.version === 1 && stored.id && stored.link) {
    show(lastSeen.get(stored.id) ?? stored.link);
    entryId = stored.id;
    return;
  }
  const fallback = (): Link => listDrafts()[0]?.link ?? welcome();
  const fragment = location.hash.slice(1);
  const decoded = fragment === "" ? fallback() : await engine.decodeLink(fragment).catch(messageOf);
  if (fragment !== location.hash.slice(1)) return;
  if (typeof decoded === "string") {
    show(fallback());
    notify(decoded);
  } else {
    show(decoded);
  }
  entryId = freshId();
  save();
}

export async function followHistory(): Promise<void> {
  addEventListener("popstate", () => {
    if (entryId !== undefined) {
      lastSeen.set(entryId, link.value);
      saveDraft(link.value);
    }
    entryId = undefined;
    void arrive();
  });
  // Only the first comes early enough to write history; only the second comes on a phone.
  addEventListener("beforeunload", save);
  document.addEventListener("visibilitychange", save);
  await arrive();
  link.subscribe(saveSoon);
}
