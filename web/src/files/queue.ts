// This tab's changes on their way to the database. That is asynchronous, and a tab can close at
// any moment, so they also go at once into a journal in localStorage, which any tab can apply.

import { signal } from "@preact/signals";
import { applyChanges, type Change, type Numbered } from "./changes.js";
import { clearTables, forgetUnsaved, transact, visible } from "./database.js";
import { type Entry, FORMAT, hasShape, newId } from "./format.js";
import { localNames, readLocal, removeLocal, watchLocal, writeLocal } from "./local.js";

export const TAB = newId();
const JOURNAL = "journal.";
/** Written only so that other tabs hear of a change. */
const NEWS = "changed";
const ERASED = "erased";
/** A larger journal would slow typing, so it is written only when the page is hidden. */
export const SMALL = 100_000;
/** How long a tab's last serial is remembered. A journal is removed long before. */
const TAB_MEMORY = 90 * 86_400_000;

export const entries = signal<Entry[]>([]);
export const storage = signal<"fine" | "nearly full" | "failed">("fine");

let queue: Numbered[] = [];
let serial = 0;
let isJournalled = true;
let running: Promise<unknown> = Promise.resolve();

export const hasPending = () => queue.length > 0;

/** Whether closing the page now could lose something. */
export const isAtRisk = () => hasPending() && (storage.value === "failed" || !isJournalled);

export function enqueue(change: Change, time = Date.now()): void {
  const last = queue.at(-1)?.change;
  if (
    change.kind === "save" &&
    last?.kind === "save" &&
    !change.source &&
    !last.source &&
    last.entry.id === change.entry.id
  ) {
    queue.pop();
    change = { ...change, fields: [...new Set([...last.fields, ...change.fields])], reason: last.reason };
  }
  queue.push({ tab: TAB, serial: ++serial, time, change });
  isJournalled = false;
}

function sizeOf({ change }: Numbered): number {
  if (change.kind === "save")
    return change.work.text.length + change.work.urls.length + (change.work.live?.text.length ?? 0);
  return change.kind === "keep" ? change.kept.text.length + change.kept.urls.length : 0;
}

export function writeJournal(onlyIfSmall = false): void {
  if (!hasPending()) {
    removeLocal("localStorage", JOURNAL + TAB);
  } else if (!isJournalled && !(onlyIfSmall && queue.reduce((sum, one) => sum + sizeOf(one), 0) > SMALL)) {
    isJournalled = writeLocal("localStorage", JOURNAL + TAB, JSON.stringify({ version: FORMAT, changes: queue }));
  }
}

/** Returns other tabs' journals. One of a later format is left for the release that can read it. */
function otherJournals() {
  return localNames("localStorage").flatMap((name) => {
    const json = name.startsWith(JOURNAL) && name !== JOURNAL + TAB && readLocal("localStorage", name);
    try {
      const journal: unknown = json && JSON.parse(json);
      const isValid = hasShape(journal, { changes: "object" }) && journal.version === FORMAT;
      return isValid ? [{ name, json, changes: journal.changes as Numbered[] }] : [];
    } catch {
      return [];
    }
  });
}

async function write(): Promise<void> {
  const journals = otherJournals();
  const changes = [...journals.flatMap((journal) => journal.changes), ...queue];
  const written = serial;
  try {
    if (changes.length > 0) {
      await transact((tables) => applyChanges(tables, changes));
      forgetUnsaved();
      queue = queue.filter((one) => one.serial > written);
      for (const { name, json } of journals) {
        if (readLocal("localStorage", name) === json) removeLocal("localStorage", name);
      }
      writeJournal(true);
      writeLocal("localStorage", NEWS, newId());
      if (storage.value === "failed") storage.value = "fine";
      void checkRoom();
    }
  } catch {
    storage.value = "failed";
    writeJournal();
    await applyChanges(visible, changes);
  }
  entries.value = await visible.all("entries");
}

function inTurn(action: () => Promise<void>): Promise<void> {
  const result = running.then(action);
  running = result.catch(() => {});
  return result;
}

/** Writes what is waiting, here and in other tabs' journals, and reads the list of files again. */
export const flush = () => inTurn(write);

let roomCheckedAt = Number.NEGATIVE_INFINITY;

async function checkRoom(): Promise<void> {
  if (performance.now() - roomCheckedAt < 30_000) return;
  roomCheckedAt = performance.now();
  const { usage = 0, quota = Number.POSITIVE_INFINITY } = (await navigator.storage?.estimate().catch(() => {})) ?? {};
  if (storage.value !== "failed") storage.value = usage > 0.9 * quota ? "nearly full" : "fine";
}

/** Finds out whether anything can be stored, before the user relies on it. */
export async function tidyAndProbe(): Promise<void> {
  try {
    await transact(async (tables) => {
      for (const { id, time } of await tables.all("tabs")) {
        if (Date.now() - time > TAB_MEMORY) await tables.put("tabs", id, undefined);
      }
    });
  } catch {
    storage.value = "failed";
  }
}

export const watchOtherTabs = (changed: () => void): void => {
  for (const name of [NEWS, ERASED]) watchLocal(name, changed);
};

/**
 * When another tab deletes everything, what this one has just typed may be stored after that. So its files
 * go once more. A tab that hears of it late was asleep, and must not touch what has been imported since.
 */
export function watchErasure(leave: () => string): void {
  watchLocal(ERASED, (time) => {
    if (!time || Date.now() - Number(time) > 3000) return;
    const id = leave();
    queue = [];
    enqueue({ kind: "describe", id, about: { deleted: true } });
    enqueue({ kind: "erase", id });
    void flush();
  });
}

export function eraseEverything(): Promise<void> {
  return inTurn(async () => {
    queue = [];
    for (const area of ["localStorage", "sessionStorage"] as const) {
      for (const name of localNames(area)) removeLocal(area, name);
    }
    await clearTables();
    entries.value = [];
    writeLocal("localStorage", ERASED, String(Date.now()));
    removeLocal("localStorage", ERASED);
  });
}
