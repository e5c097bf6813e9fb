import { catalog } from "../state/catalog.js";
import { dialect, endWhatIf, hasWhatIf, status } from "../state/work.js";
import { into, Select } from "../ui/controls.js";

const ANSWERS: [string, string][] = [
  ["200", "200, with this file"],
  ["301", "A redirect to this file"],
  ["401", "401 Unauthorized"],
  ["403", "403 Forbidden"],
  ["404", "404 Not Found"],
  ["429", "429 Too Many Requests"],
  ["503", "5xx, a server error"],
  ["0", "None"],
];

/** The what-ifs that are set, in words. */
export function whatIfWords(): string {
  const answer = ANSWERS.find(([code]) => Number(code) === status.value)?.[1] ?? status.value;
  const parts = [dialect.value && `read as ${dialect.value}`, status.value !== 200 && `server answer ${answer}`];
  return parts.filter(Boolean).join("; ");
}

export function WhatIf() {
  const dialects = catalog.value?.dialects.map(({ name, title }) => [name, `${name}: ${title}`] as const) ?? [];
  return (
    <>
      <details class="options">
        <summary>Dialect and server answer</summary>
        <div class="columns">
          <Select
            label="Dialect"
            value={dialect.value}
            options={[["", "Each crawler's own"], ...dialects]}
            onChange={into(dialect)}
          />
          <Select
            label="The server answers for robots.txt"
            value={String(status.value)}
            options={ANSWERS}
            onChange={(code) => into(status)(Number(code))}
          />
        </div>
      </details>
      {hasWhatIf.value && (
        <div class="callout warning row what-if">
          <p>
            <strong>What if: {whatIfWords()}.</strong> This holds for the verdicts on this tab, their export and a share
            link. The other tabs and all edits ignore it.
          </p>
          <button type="button" onClick={endWhatIf}>
            End the what-if
          </button>
        </div>
      )}
    </>
  );
}
