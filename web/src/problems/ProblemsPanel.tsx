import { useSignal } from "@preact/signals";
import type { Finding, Level } from "../../engine/types.js";
import { fix, lintOptions, propose } from "../editor/proposals.js";
import { catalog } from "../state/catalog.js";
import { findings, isProof, proven, showNotes, syntax, totals } from "../state/findings.js";
import { Checkbox, Failure, into } from "../ui/controls.js";
import { LineLink, Sentence } from "../ui/Sentence.js";
import { capital, count, number } from "../ui/words.js";

const LEVELS: Level[] = ["error", "warning", "note"];

/** Findings of one check and level, the gravest first. */
function kindsOf(list: Finding[]): [Finding, ...Finding[]][] {
  const kinds = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of list) {
    const key = `${finding.level} ${finding.check}`;
    if (!kinds.get(key)?.push(finding)) kinds.set(key, [finding]);
  }
  return [...kinds.values()].sort(([a], [b]) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) || a.line - b.line);
}

export function ProblemsPanel() {
  const { error: errors, warning: warnings, note: notes } = totals.value;
  const failure = syntax.value.error ?? proven.value.error;
  const kinds = kindsOf(findings.value.list.filter(({ level }) => showNotes.value || level !== "note"));
  const canTidy = findings.value.list.some(({ fixes }) => fixes?.[0]?.tidy);
  const canRepair = findings.value.list.some(
    ({ level, fixes, check }) => level === "error" && fixes && !isProof(check),
  );
  const fixAll = () =>
    propose("Fix all safe", "fixSafe", lintOptions(), "None of the fixes is proven to change nothing.");
  return (
    <>
      <div class="row">
        <h2>
          {count(errors, "error")}, {count(warnings, "warning")}
        </h2>
        {notes > 0 && <Checkbox label={`Show ${count(notes, "note")}`} value={showNotes} />}
        {canRepair && (
          <button
            type="button"
            title="Shows what it changes first"
            onClick={() => propose("Repair the errors", "repair", lintOptions(), "Nothing was repaired.")}
          >
            Repair the errors
          </button>
        )}
        <button
          type="button"
          disabled={!canTidy}
          title="Makes only the fixes that are proven to change nothing"
          onClick={fixAll}
        >
          Fix all safe
        </button>
      </div>
      {failure && <Failure text={failure} />}
      {proven.value.value?.undecided && (
        <p class="callout warning">
          Undecided: the rules are too intricate to prove in full, so some findings about what they do may be missing.
        </p>
      )}
      {kinds.length === 0 && !failure && (
        <p class="empty">
          {proven.value.value && !proven.value.stale ? "Nothing to fix: no errors or warnings." : "Checking…"}
        </p>
      )}
      <ul class="problems">
        {kinds.map((kind) => (
          <Kind key={`${kind[0].level} ${kind[0].check}`} findings={kind} />
        ))}
      </ul>
    </>
  );
}

function Kind({ findings: [first, ...rest] }: { findings: [Finding, ...Finding[]] }) {
  const { check, level } = first;
  const unfolded = useSignal(false);
  const foldable = rest.length > 2;
  const total = findings.value.counts[`${level} ${check}`] ?? 1;
  const [help = "", ...examples] = catalog.value?.checks.find(({ name }) => name === check)?.help.split("\n\n") ?? [];
  return (
    <li class={`card result ${level}-edge`} aria-busy={(isProof(check) ? proven : syntax).value.stale}>
      <details class="check">
        <summary>
          <span class={`badge ${level}`}>{capital(level)}</span> <span class="check-name">{check}</span>
          {total > 1 && <span class="pill">{number(total)}</span>}
        </summary>
        <p class="muted">
          <Sentence text={help} links={false} />
        </p>
        {examples.length > 0 && <pre>{examples.join("\n\n")}</pre>}
      </details>
      {[first, ...(unfolded.value || !foldable ? rest : [])].map((finding) => (
        <One key={`${finding.line} ${finding.from}`} finding={finding} />
      ))}
      {total > 1 && (
        <div class="buttons">
          {foldable && (
            <button
              type="button"
              class="quiet"
              aria-expanded={unfolded.value}
              onClick={() => into(unfolded)(!unfolded.value)}
            >
              {unfolded.value ? "Show only the first" : `Show ${number(rest.length)} more`}
            </button>
          )}
          {first.fixes && (
            <button type="button" onClick={() => fix(`Fix every ${check}`, { check, level, line: 0 }, 0)}>
              Fix all {number(total)}
            </button>
          )}
        </div>
      )}
    </li>
  );
}

function One({ finding }: { finding: Finding }) {
  // After an edit, the finding's line may hold another.
  const stale = (isProof(finding.check) ? proven : syntax).value.stale;
  const others = finding.related?.filter((line) => !finding.message.toLowerCase().includes(`line ${line}`)) ?? [];
  return (
    <div class="finding">
      <p>
        <LineLink line={finding.line} label={`Line ${finding.line}`} />: <Sentence text={finding.message} />
      </p>
      {finding.decision && (
        <p class="small">
          <span class="badge warning">Your decision</span> <Sentence text={finding.decision} />
        </p>
      )}
      {others.length > 0 && (
        <p class="muted small line-links">
          See also
          {others.slice(0, 8).map((line) => (
            <LineLink key={line} line={line} />
          ))}
          {others.length > 8 && `and ${number(others.length - 8)} more`}
        </p>
      )}
      <div class="buttons">
        {finding.fixes?.map(({ title }, index) => (
          <button key={title} type="button" aria-disabled={stale} onClick={() => stale || fix(title, finding, index)}>
            <Sentence text={title} links={false} />
          </button>
        ))}
        {finding.level !== "error" && (
          <button
            type="button"
            class="quiet"
            title="Adds a comment that silences this finding"
            aria-disabled={stale}
            onClick={() => stale || fix("Ignore this", finding, -1)}
          >
            Ignore this
          </button>
        )}
      </div>
    </div>
  );
}
