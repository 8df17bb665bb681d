// Keeps the document in the browser's history, the address bar and the drafts.
//
// A history entry holds the whole document, so Back, Forward and a reload bring back everything. Opening a
// document or changing the pipeline starts a new entry; typing and stepping update the present one.

import { batch } from "@preact/signals";
import { messageOf } from "../../package/message.ts";
import { engine } from "../engine/engine.ts";
import type { Link, Stage } from "../engine/types.ts";
import { pageAddress, permalink } from "./address.ts";
import { attemptOn, tieAttemptToInput } from "./attempts.ts";
import { condense } from "./condensing.ts";
import { doc, link, linkToInput, replaceDocument, withPlainLineEnds } from "./document.ts";
import { draftHolding, draftSetAside, offerToBringBack, saveDraft } from "./drafts.ts";
import { examples, haveSamePasses } from "./library.ts";
import { isEmbedded } from "./mode.ts";
import { notify } from "./notices.ts";
import { person } from "./person.ts";
import { freshId, handOver, takeOver } from "./storage.ts";
import { assign, isSameData } from "./store.ts";
import { editText, type Texts, uncompiled } from "./texts.ts";
import { replaceVisit, type Tab, type Visit, visit } from "./visit.ts";

/** Browsers limit how often a page may write to its history. */
const SAVE_DELAY_MILLISECONDS = 350;

interface Entry {
  version: 1;
  id: string;
  link: Link;
}

/** There is none between leaving one entry and opening the next, nor in that of a link that cannot be read. */
let entryId: string | undefined;
/**
 * What is shown in the place of a link that cannot be read. That link keeps its entry and its address, so that it
 * can be copied, or opened by a reload after an update.
 */
let standIn: Link | undefined;
let saveTimer: number | undefined;

/** A page hears of Back only after it has left the entry, too late to write its last changes there. */
const lastSeen = new Map<string, Link>();

function welcome(): Link {
  return linkToInput(examples[0]);
}

function saveWork(): void {
  saveDraft();
  tieAttemptToInput();
}

function save(): void {
  clearTimeout(saveTimer);
  if (entryId === undefined || isEmbedded) return;
  const entry: Entry = { version: 1, id: entryId, link: link.value };
  saveWork();
  lastSeen.delete(entry.id);
  try {
    history.replaceState(entry, "");
  } catch {
    lastSeen.set(entry.id, entry.link);
  }
}

async function updateAddress(): Promise<void> {
  const id = entryId;
  const shown = link.value;
  const isWelcome = isSameData(shown, welcome());
  // A text too long for a link leaves the address bare, which is better than stale.
  const address = isWelcome ? pageAddress() : await permalink(shown).catch(() => pageAddress());
  if (id !== undefined && id === entryId && shown === link.value)
    history.replaceState(history.state, "", address);
}

function startEntry(): void {
  if (!isEmbedded) history.pushState(null, "", pageAddress());
  entryId = freshId();
  standIn = undefined;
}

function saveSoon(): void {
  if (standIn && !isSameData(standIn, link.value)) startEntry();
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => {
    save();
    void updateAddress();
  }, SAVE_DELAY_MILLISECONDS);
}

/** The one way in which a document is opened. */
function show(opened: Link, start: Partial<Visit> = {}): void {
  batch(() => {
    replaceDocument(opened);
    replaceVisit({
      wantedStep: doc.step.value,
      tab: doc.c.value === null ? "ir" : "c",
      savedLink: link.value,
      draft: draftHolding(link.value),
      attemptKey: attemptOn(doc.source.value)?.key ?? null,
      // Text that is pasted opens a new document, but the user is still in the editor.
      isEditorWanted: Boolean(document.activeElement?.closest(".cm-editor")),
      ...start,
    });
  });
}

function inNewEntry(change: () => void): void {
  save();
  startEntry();
  batch(change);
  save();
  saveSoon();
}

/** Back undoes it, and what the user had typed stays among the drafts. */
export function openDocument(opened: Link): void {
  save();
  // From one example to the next, the offer stays that of the last text of the user's own.
  const own = draftHolding(link.value) ?? draftSetAside.value;
  inNewEntry(() => {
    show(opened);
    offerToBringBack(own);
  });
}

/** Opens a text that the page has written for the user to go on with, in the editor. */
export function openAsDraft(opened: Link): void {
  inNewEntry(() => show(opened, { savedLink: null, draft: null, tab: "ir", isEditorWanted: true }));
}

/** The passes and the way of looking stay. Whatever names a part of the old text goes. */
function showTexts(texts: Texts, { compiles = false } = {}): void {
  const { stages, view, detail, heat, analysis, notation } = link.value;
  const opened = { ...linkToInput({ ...texts, stages }), ...texts, view, detail, heat, analysis, notation };
  show(opened, { savedLink: null, draft: null, compileRequest: compiles ? {} : null });
}

/** The user has put a new text in the place of all the old one, as by pasting over it in this tab of the editor. */
export function replaceText(given: string, tab: Tab): void {
  if (given.includes("*** IR ")) void replaceByLog(given, tab);
  else replaceByProgram(withPlainLineEnds(given), tab);
}

/** A log is too large to keep as it is, so the document gets it condensed. It brings its own passes. */
async function replaceByLog(log: string, tab: Tab): Promise<void> {
  const visitId = visit.id.value;
  try {
    const source = await condense(log);
    if (visit.id.value !== visitId) return;
    if (source === null) replaceByProgram(withPlainLineEnds(log), tab);
    else openLog({ source, c: null, clangLevel: null });
  } catch (error) {
    // The editor may still show what was pasted.
    show(link.value);
    notify(messageOf(error));
  }
}

/** Shows the run that a condensed log holds. Back leads to the program and the passes that were there. */
export function openLog(texts: Pick<Link, "source" | "c" | "clangLevel">): void {
  const { view, detail, notation } = link.value;
  const opened = { ...linkToInput({ ...texts, stages: [] }), ...texts, view, detail, notation };
  inNewEntry(() => show(opened, { savedLink: null, draft: null }));
}

/** Goes into the pass of a log that has this number or, with null, back out to the pass that was entered. */
export function stepInside(number: number | null): void {
  inNewEntry(() => {
    assign(visit, { wantedStep: null, wantedNumber: number === null ? doc.inside.value : 1 });
    assign(doc, { inside: number, step: null, summary: null, shownFunction: null });
  });
}

function replaceByProgram(text: string, tab: Tab): void {
  const mayBeIr = tab === "ir" || /^(define |declare |; |target |source_filename)/m.test(text);
  // Clang is not fetched for nothing, nor for what may turn out to be IR.
  const compiles = !mayBeIr && text.trim() !== "";
  const change = (): void =>
    showTexts(tab === "c" ? uncompiled(text) : { source: text, c: null, lastMatch: null }, { compiles });
  if (doc.source.value === "" && !doc.c.value) change();
  else inNewEntry(change);
  if (mayBeIr) void recognize(text, tab);
}

/** Moves a text to the tab of its language, whichever it came into, and takes a lesson file apart. */
async function recognize(text: string, tab: Tab): Promise<void> {
  const visitId = visit.id.value;
  const hasHeader = /^\s*;/.test(text);
  // What is wrong with a lesson's header shows under the editor.
  const [isC, parts, lesson] = await Promise.all([
    engine.call("isC", text).catch(() => tab === "c"),
    hasHeader ? engine.call("splitLesson", text).catch(() => null) : null,
    hasHeader ? engine.call("readLesson", text).catch(() => null) : null,
  ]);
  if (visit.id.value !== visitId || (tab === "c" ? doc.c : doc.source).value !== text) return;
  batch(() => {
    if (isC && !hasHeader) showTexts(uncompiled(text), { compiles: true });
    else if (tab === "c" || parts?.c) showTexts({ source: text, c: null, ...parts, lastMatch: null });
    if (lesson?.stages.length) doc.stages.value = lesson.stages;
  });
}

/** Compiling must not cost the user the IR that they have edited, so that stays in the history and the drafts. */
export function replaceEditedSource(source: string): void {
  save();
  const own = draftHolding(link.value);
  inNewEntry(() => {
    show({ ...link.value, source, lastMatch: null, inside: null }, { savedLink: null, draft: null });
    offerToBringBack(own);
  });
}

/** An edit that the page makes for the user. Back undoes it. */
export function changeSource(text: string): void {
  inNewEntry(() => editText({ source: text }));
}

export function changePipeline(changed: Stage[], text = doc.source.value, matchingC?: string): void {
  inNewEntry(() => {
    if (matchingC === undefined) editText({ source: text });
    else assign(doc, { source: text, c: matchingC, lastMatch: null });
    // A step is named by its pass's place in the pipeline.
    if (!haveSamePasses(changed, doc.stages.value)) {
      doc.step.value = null;
      doc.summary.value = null;
      visit.wantedStep.value = null;
    }
    assign(doc, { stages: changed, inside: null });
  });
}

/**
 * A reload fetches the entry as it was when the reload began, and misses what the page writes there a moment later.
 * So a page that is left also hands its entry over to the next.
 */
function entryBeforeReload(): unknown {
  const handedOver = takeOver();
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" ? handedOver : null;
}

/** Opens what the entry holds, or else what the address names. */
async function arrive(entry: unknown): Promise<void> {
  const stored = entry as Partial<Entry> | null;
  if (stored?.version === 1 && stored.id && stored.link) {
    show(lastSeen.get(stored.id) ?? stored.link);
    entryId = stored.id;
    return;
  }
  const fragment = location.hash.slice(1);
  const decoded = fragment === "" ? undefined : await engine.call("decodeLink", fragment).catch(messageOf);
  if (fragment !== location.hash.slice(1)) return;
  if (typeof decoded === "object") {
    show(decoded);
  } else {
    show(welcome());
    offerToBringBack(person.drafts.value[0]);
  }
  if (typeof decoded === "string") {
    notify(decoded);
    standIn = link.value;
  } else {
    entryId = freshId();
    save();
  }
}

export async function followHistory(): Promise<void> {
  addEventListener("popstate", () => {
    if (entryId !== undefined) {
      lastSeen.set(entryId, link.value);
      saveWork();
    }
    entryId = undefined;
    standIn = undefined;
    void arrive(history.state);
  });
  // Only the first comes early enough to write history; only the second comes on a phone.
  addEventListener("beforeunload", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", () => {
    if (entryId !== undefined) handOver({ version: 1, id: entryId, link: link.value } satisfies Entry);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && takeOver());
  await arrive(entryBeforeReload() ?? history.state);
  link.subscribe(saveSoon);
}
