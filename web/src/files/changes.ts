// Every write is a change, and this is the only code that applies one. So the one rule holds
// here: nothing replaces text without first keeping it as a version.

import type { Tables } from "./database.js";
import { type Entry, isSame, type Kept, keptOf, newId, type Version, type Work } from "./format.js";

export type Change =
  /**
   * Writes some fields, or the whole file if it is not there. `reason` is for keeping what another
   * writer left. `source` is set where the work is not the tab's own.
   */
  | { kind: "save"; entry: Entry; work: Work; fields: (keyof Work)[]; reason: string; source?: string }
  | { kind: "keep"; id: string; version: Version; kept: Kept }
  | { kind: "describe"; id: string; about: Partial<Pick<Entry, "name" | "origin" | "hint" | "deleted">> }
  | { kind: "erase"; id: string };

/** A tab numbers its changes, so each is applied once, whichever tab comes to do it. */
export interface Numbered {
  tab: string;
  serial: number;
  time: number;
  change: Change;
}

/** How long typing may go on without a version. */
const VERSION_INTERVAL = 5 * 60_000;
/** How many automatic versions all stay. Of older ones, the last of each day does. */
const RECENT = 50;

export async function applyChanges(tables: Tables, changes: Numbered[]): Promise<void> {
  for (const numbered of changes) {
    const { tab, serial, time, change } = numbered;
    if (serial <= ((await tables.get("tabs", tab))?.serial ?? 0)) continue;
    if (change.kind === "save") await save(tables, change, numbered);
    else if (change.kind === "keep") await keep(tables, change.id, change.version, change.kept);
    else if (change.kind === "erase") await erase(tables, change.id);
    else {
      const entry = await tables.get("entries", change.id);
      if (entry) await tables.put("entries", change.id, { ...entry, ...change.about });
    }
    await tables.put("tabs", tab, { id: tab, serial, time });
  }
}

async function save(tables: Tables, change: Change & { kind: "save" }, { tab, time }: Numbered) {
  const { id } = change.entry;
  const writer = change.source ? newId() : tab;
  const [entry, stored] = [await tables.get("entries", id), await tables.get("works", id)];
  if (!entry || !stored) {
    await tables.put("works", id, change.work);
    await tables.put("entries", id, { ...change.entry, writer, updated: time });
    return;
  }
  const fields = change.fields.filter((field) => !isSame(stored[field], change.work[field]));
  if (fields.length === 0) return;
  const isHandover = entry.writer !== writer;
  // A change can come late from a closed tab or a backup. A clock that was put back does not make it so.
  const isLate = isHandover && time < entry.updated && entry.updated <= Date.now();
  const [displaced, at] = isLate ? [change.work, time] : [stored, entry.updated];
  const version = (reason: string, automatic = false) => ({ id: newId(), time: at, reason, automatic });
  if (isHandover) {
    await keep(tables, id, version(isLate ? (change.source ?? "from another tab") : change.reason), keptOf(displaced));
    if (fields.includes("live") && displaced.live)
      await keep(tables, id, version("was the live file"), { ...keptOf(displaced), text: displaced.live.text });
  } else {
    const latest = (await tables.get("histories", id))?.at(-1)?.time ?? entry.created;
    if (time - latest > VERSION_INTERVAL) await keep(tables, id, version("while typing", true), keptOf(stored));
  }
  if (isLate) return;
  await tables.put("works", id, { ...stored, ...Object.fromEntries(fields.map((f) => [f, change.work[f]])) });
  const handovers = entry.handovers + Number(isHandover);
  await tables.put("entries", id, { ...entry, writer, handovers, updated: time, deleted: false });
}

async function keep(tables: Tables, id: string, version: Version, kept: Kept) {
  const history = (await tables.get("histories", id)) ?? [];
  if (history.some((other) => other.id === version.id)) return;
  const last = history.at(-1);
  const lastKept = last && (await tables.get("kept", last.id));
  const repeats = last && lastKept?.text === kept.text && isSame(keptOf(lastKept), keptOf(kept));
  if (repeats && (version.automatic || last.reason === version.reason)) return;
  await tables.put("kept", version.id, kept);
  const all = [...history, version].sort((a, b) => a.time - b.time);
  const dropped = new Set([...thinnedOut(all), ...(repeats && last.automatic ? [last] : [])]);
  for (const old of dropped) await tables.put("kept", old.id, undefined);
  await tables.put(
    "histories",
    id,
    all.filter((one) => !dropped.has(one)),
  );
}

function thinnedOut(history: Version[]): Version[] {
  const day = (version: Version | undefined) => version && new Date(version.time).toDateString();
  const automatic = history.filter((version) => version.automatic);
  return automatic.slice(0, -RECENT).filter((version, i) => day(version) === day(automatic[i + 1]));
}

async function erase(tables: Tables, id: string) {
  if (!(await tables.get("entries", id))?.deleted) return; // another tab has brought it back
  for (const version of (await tables.get("histories", id)) ?? []) await tables.put("kept", version.id, undefined);
  for (const table of ["entries", "works", "histories"] as const) await tables.put(table, id, undefined);
}
