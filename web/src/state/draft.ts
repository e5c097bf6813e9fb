// The draft lives in localStorage, which all tabs share. Each tab also keeps its own
// copy in sessionStorage, so that it survives a reload while it may not write there.

import { batch, computed, effect, signal } from "@preact/signals";
import { openText } from "../editor/editor.js";
import { sample } from "./sample.js";
import { type Draft, parseDraft, type Shared, type StoredDraft } from "./saved.js";
import { agents, dialect, file, live, snapshot, status, urls } from "./work.js";

const KEY = "robotslab.draft";
const DAMAGED_KEY = "robotslab.damaged-draft";

/** Why this tab is not writing the shared draft. */
export const held = signal<"other-tab" | "share-link" | undefined>(undefined);
export const saveFailed = signal(false);
/** A stored draft that could not be read, kept for the user to rescue. */
export const damaged = signal<string | undefined>(undefined);

/** The revision of the shared draft that this tab has seen. */
let seen = "";
let dirty = false;
let timer = 0;

type Area = "localStorage" | "sessionStorage";

/** Storage may be forbidden or full. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function write(area: Area, key: string, text: string): boolean {
  return attempt(() => window[area].setItem(key, text) ?? true) === true;
}

function read(area: Area) {
  const json = attempt(() => window[area].getItem(KEY));
  const draft = json ? parseDraft(json) : undefined;
  if (json && !draft) {
    damaged.value = json;
    attempt(() => window[area].removeItem(KEY));
    write("localStorage", DAMAGED_KEY, json);
  }
  return draft;
}

export function forgetDamaged(): void {
  attempt(() => localStorage.removeItem(DAMAGED_KEY));
  damaged.value = undefined;
}

export function currentDraft(): Draft {
  const pinned = live.value;
  return {
    text: file.value.text,
    name: file.value.name,
    urls: urls.value,
    agents: agents.value,
    dialect: dialect.value,
    status: status.value === 200 ? undefined : status.value,
    live: pinned ? { name: pinned.name, text: pinned.text } : null,
  };
}

function showDraft(draft: Draft, undoable = true): void {
  batch(() => {
    openText(draft.text, draft.name, undoable);
    urls.value = draft.urls;
    agents.value = draft.agents;
    dialect.value = draft.dialect;
    status.value = draft.status ?? 200;
    const pinned = draft.live;
    live.value = pinned ? snapshot(pinned.name, () => pinned.text) : undefined;
  });
}

/** Stops writing if another tab has saved something else since this one last looked. */
function noticeOtherTab(): void {
  const stored = read("localStorage");
  if (!stored || stored.revision === seen) return;
  const ours = currentDraft();
  if (stored.text === ours.text && stored.urls === ours.urls && stored.live?.text === ours.live?.text)
    seen = stored.revision;
  else held.value ??= "other-tab";
}

function saveOwnCopy(draft: StoredDraft): boolean {
  const saved = write("sessionStorage", KEY, JSON.stringify({ ...draft, revision: seen, held: held.value }));
  if (!saved) attempt(() => sessionStorage.removeItem(KEY)); // an older copy would win at the next reload
  return saved;
}

export function saveNow(): void {
  clearTimeout(timer);
  if (!dirty) return;
  dirty = false;
  noticeOtherTab();
  const draft: StoredDraft = { version: 1, revision: Math.random().toString(36).slice(2), ...currentDraft() };
  const shared = !held.value && write("localStorage", KEY, JSON.stringify(draft));
  if (shared) seen = draft.revision;
  const own = saveOwnCopy(draft);
  saveFailed.value = held.value ? !own : !shared;
}

/** The text that a share link brought. Until it is edited, the link still has it. */
let fromLink: unknown;

/** Shows what a link carries, and keeps the stored draft, if there is one, as it is. */
export function showShared(shared: Shared): void {
  saveNow();
  if (read("localStorage")) held.value = "share-link";
  showDraft({ ...shared, name: "", live: currentDraft().live });
  fromLink = file.value;
}

/** Ends a hold, with this tab's text or with the stored draft. */
export function release(keep: "this tab" | "stored"): void {
  const stored = read("localStorage");
  if (stored && keep === "stored") showDraft(stored);
  seen = stored?.revision ?? "";
  held.value = undefined;
  dirty = true;
  saveNow();
}

export function restoreDraft(): void {
  damaged.value = attempt(() => localStorage.getItem(DAMAGED_KEY)) ?? undefined;
  const own = read("sessionStorage");
  const draft = own ?? read("localStorage");
  showDraft(draft ?? sample, false);
  seen = draft?.revision ?? "";
  if (own?.held === "share-link") held.value = "share-link";
  noticeOtherTab();

  const inputs = computed(() => [file.value, urls.value, agents.value, dialect.value, status.value, live.value]);
  const restored = inputs.value;
  effect(() => {
    if (inputs.value === restored) return;
    dirty = true;
    clearTimeout(timer);
    timer = setTimeout(saveNow, 250);
  });
  addEventListener("storage", (event) => event.key === KEY && noticeOtherTab());
  addEventListener("pagehide", saveNow);
  document.addEventListener("visibilitychange", saveNow);
  addEventListener("beforeunload", (event) => {
    saveNow();
    if (saveFailed.value || (held.value && file.value !== fromLink)) event.preventDefault();
  });
}
