import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../state/query.js";
import { Dialog, Failure, FileButton, into, TextField } from "../ui/controls.js";
import { download } from "../ui/transfer.js";
import { capital, count, when } from "../ui/words.js";
import { quick } from "../worker/workers.js";
import { deleteEverything, deleteFile, describeFile, duplicateFile, eraseFile } from "./actions.js";
import { exportAll, importAll } from "./backup.js";
import { current, switchTo } from "./current.js";
import { type Entry, titleOf } from "./format.js";
import { entries } from "./queue.js";

const MANY = 7;

const siteOf = ({ origin, hint }: Entry) => origin || (hint && `sitemap on ${hint}`);
const labelOf = (entry: Entry) => `${titleOf(entry)} ${entry.origin || entry.hint}`.trim();

export function FilesDialog({ onClose }: { onClose: () => void }) {
  const search = useSignal("");
  const renaming = useSignal("");
  const outcome = useSignal<{ text: string; failed?: boolean } | undefined>(undefined);
  const heading = useRef<HTMLParagraphElement>(null);
  const stored = entries.value.some(({ id }) => id === current.value.id)
    ? entries.value
    : [current.value, ...entries.value];
  const all = stored.toSorted((a, b) => labelOf(a).localeCompare(labelOf(b)) || a.created - b.created);
  const found = all.filter((entry) => labelOf(entry).toLowerCase().includes(search.value.trim().toLowerCase()));
  const deleted = found.filter((entry) => entry.deleted);

  /** The button that was pressed may be gone afterwards, so the focus goes to what happened. */
  const run = (action: Promise<string>) =>
    action
      .then(
        (text) => into(outcome)({ text }),
        (error) => into(outcome)({ text: messageOf(error), failed: true }),
      )
      .then(() => heading.current?.focus());

  return (
    <Dialog title="Your files" onClose={onClose}>
      <p class={outcome.value?.failed ? "callout error" : "muted"} role="status" tabIndex={-1} ref={heading}>
        {outcome.value?.text ?? "They are kept in this browser only. New and Open add a file."}
      </p>
      {all.length > MANY && <TextField label="Find a file" value={search} placeholder="Name or site" />}
      <ul class="files" aria-label="Files">
        {found
          .filter((entry) => !entry.deleted)
          .map((entry) =>
            renaming.value === entry.id ? (
              <Rename
                key={entry.id}
                entry={entry}
                onDone={(text) => run(Promise.resolve(text)).then(() => into(renaming)(""))}
              />
            ) : (
              <li key={entry.id}>
                <button
                  type="button"
                  class="pick"
                  aria-current={entry.id === current.value.id}
                  onClick={() => switchTo(entry.id).then(onClose)}
                >
                  <strong>{titleOf(entry)}</strong>{" "}
                  <small>{[siteOf(entry), when(entry.updated)].filter(Boolean).join(" · ")}</small>
                </button>
                <Action label="Rename" entry={entry} run={() => into(renaming)(entry.id)} />
                <Action label="Duplicate" entry={entry} run={() => duplicateFile(entry).then(onClose)} />
                <Action
                  label="Delete"
                  entry={entry}
                  run={() =>
                    run(deleteFile(entry).then(() => `Deleted ${titleOf(entry)}. You can bring it back below.`))
                  }
                />
              </li>
            ),
          )}
      </ul>
      {deleted.length > 0 && <h3>Deleted</h3>}
      {deleted.length > 0 && (
        <ul class="files" aria-label="Deleted files">
          {deleted.map((entry) => (
            <li key={entry.id}>
              <span class="pick">
                {titleOf(entry)} <small>{siteOf(entry)}</small>
              </span>
              <Action
                label="Bring back"
                entry={entry}
                run={() =>
                  run(describeFile(entry.id, { deleted: false }).then(() => `Brought back ${titleOf(entry)}.`))
                }
              />
              <Action
                label="Delete for good"
                entry={entry}
                run={() => run(eraseFile(entry).then(() => `Deleted ${titleOf(entry)} and its history for good.`))}
              />
            </li>
          ))}
        </ul>
      )}
      <Backup run={run} />
      <div class="buttons end">
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
    </Dialog>
  );
}

function Action({ label, entry, run }: { label: string; entry: Entry; run: () => void }) {
  return (
    <button type="button" class="quiet" aria-label={`${label}: ${labelOf(entry)}`} onClick={run}>
      {label}
    </button>
  );
}

function Rename({ entry, onDone }: { entry: Entry; onDone: (outcome: string) => void }) {
  const name = useSignal(titleOf(entry));
  const site = useSignal(entry.origin);
  const error = useSignal("");
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector("input")?.select(), []);

  async function submit(event: Event) {
    event.preventDefault();
    try {
      const origin = await quick.ask("parseSite", { text: site.value });
      await describeFile(entry.id, { name: name.value.trim(), origin });
      onDone("Saved.");
    } catch (failure) {
      error.value = capital(messageOf(failure));
    }
  }

  return (
    <li>
      <form class="filters" ref={form} onSubmit={submit}>
        <TextField label="Name" value={name} />
        <TextField label="Site that it is for" value={site} placeholder={entry.hint || "https://example.com"} />
        <button type="submit" class="primary">
          Save
        </button>
        <button type="button" onClick={() => onDone("Nothing was changed.")}>
          Cancel
        </button>
      </form>
      {error.value && <Failure text={error.value} />}
    </li>
  );
}

export const downloadBackup = async () => download("robotslab-backup.zip", await exportAll());

function Backup({ run }: { run: (action: Promise<string>) => void }) {
  const confirming = useSignal(false);
  return (
    <div class="backup">
      <div class="buttons">
        <button
          type="button"
          onClick={() => run(downloadBackup().then(() => "Exported every file, with its history."))}
        >
          Export all
        </button>
        <FileButton
          label="Import"
          onFiles={([zip]) => run(importAll(zip).then((n) => `Imported ${count(n, "file")}.`))}
        />
        <button
          type="button"
          class="quiet"
          aria-expanded={confirming.value}
          onClick={() => into(confirming)(!confirming.value)}
        >
          Delete everything
        </button>
      </div>
      {confirming.value && (
        <div class="callout error row">
          <p>This deletes every file and version from this browser, and cannot be undone.</p>
          <button type="button" onClick={() => run(deleteEverything().then(() => "Deleted everything."))}>
            Yes, delete everything
          </button>
        </div>
      )}
    </div>
  );
}
