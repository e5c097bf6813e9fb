// A version 1 draft becomes a file. It is removed only once the file has been read back.

import { signal } from "@preact/signals";
import { readStored } from "./database.js";
import { type Entry, hasShape, isKept, isLive, isSame, keptOf, newEntry, type Work } from "./format.js";
import { readLocal, removeLocal, writeLocal } from "./local.js";
import { enqueue, flush } from "./queue.js";

const DRAFT = "draft";
const DAMAGED = "damaged-draft";

/** A stored draft that could not be read, kept for the user to rescue. */
export const damaged = signal<string | undefined>(undefined);

export function forgetDamaged(): void {
  for (const area of AREAS) if (readLocal(area, DRAFT) === damaged.value) removeLocal(area, DRAFT);
  if (readLocal("localStorage", DAMAGED) === damaged.value) removeLocal("localStorage", DAMAGED);
  damaged.value = undefined;
}

function parseDraft(json: string): { name: string; work: Work } | undefined {
  try {
    const draft: unknown = JSON.parse(json);
    if (!isKept(draft) || draft.version !== 1 || !isLive(draft.live)) return undefined;
    if (!hasShape(draft, { name: "string", dialect: "string" })) return undefined;
    const { name, dialect, live } = draft as unknown as Work & Entry;
    return { name, work: { ...keptOf(draft), dialect, status: 200, live, mixed: false } };
  } catch {
    return undefined;
  }
}

/** The same draft gets the same id in every tab, so it becomes one file. */
function idOf(draft: object): string {
  const text = JSON.stringify(draft);
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 16_777_619) ^ text.charCodeAt(i)) >>> 0;
  return `draft-${text.length}-${hash}`;
}

/** Each tab had a copy of its own, which could differ from the shared draft. */
const AREAS = ["localStorage", "sessionStorage"] as const;

export async function migrateDrafts(): Promise<void> {
  damaged.value = readLocal("localStorage", DAMAGED);
  for (const area of AREAS) {
    const json = readLocal(area, DRAFT);
    const draft = json && parseDraft(json);
    if (json && !draft) damaged.value = json;
    if (!draft) continue;
    const entry = newEntry(draft.name, "", idOf(draft));
    const version = { id: entry.id, time: Date.now(), reason: "the draft of an earlier release", automatic: false };
    enqueue({ kind: "save", entry, work: draft.work, fields: [], reason: version.reason });
    enqueue({ kind: "keep", id: entry.id, version, kept: keptOf(draft.work) });
    await flush();
    writeLocal("sessionStorage", "current", entry.id);
    const copy = await readStored("works", entry.id).catch(() => undefined);
    const kept = await readStored("kept", entry.id).catch(() => undefined);
    const isSafe = copy !== undefined && isSame(kept, keptOf(draft.work));
    if (isSafe && readLocal(area, DRAFT) === json) removeLocal(area, DRAFT);
  }
}
