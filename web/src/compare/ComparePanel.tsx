import { useSignal } from "@preact/signals";
import type { Answer } from "../../engine/methods.js";
import type { Change } from "../../engine/types.js";
import { list } from "../list/state.js";
import { openFiles } from "../shell/open.js";
import { notifyError } from "../state/notices.js";
import { query } from "../state/query.js";
import { file, live, tab } from "../state/work.js";
import { FileButton, into, Result } from "../ui/controls.js";
import { LineLink, Sentence } from "../ui/Sentence.js";
import { TextDiff } from "../ui/TextDiff.js";
import { count, number } from "../ui/words.js";
import { proofs } from "../worker/workers.js";
import { ListImpact } from "./ListImpact.js";
import { pin } from "./pin.js";

const comparison = query(() => {
  const [after, before] = [file.value, live.value];
  if (!before || tab.value !== "Compare") return undefined;
  return async () => ({ before, after, diff: await proofs.ask("diff", { most: 100 }, { file: after, before }) });
}, 100);

const liveError = query(() => {
  const before = live.value;
  return (
    before &&
    (async () =>
      (await proofs.ask("lint", { quick: true, most: 1 }, { file: before })).findings.find(
        ({ level }) => level === "error",
      ))
  );
});

export function ComparePanel() {
  const pinned = live.value;
  const buttons = (
    <div class="buttons">
      <button type="button" class={pinned ? "" : "primary"} onClick={() => pin(file.value)}>
        Pin this text as live
      </button>
      <FileButton label="Open the live file" onFiles={(files) => openFiles(files, true).catch(notifyError)} />
      {pinned && (
        <button type="button" class="quiet" onClick={() => pin(undefined)}>
          Unpin
        </button>
      )}
    </div>
  );
  if (!pinned) {
    return (
      <div class="empty">
        <h2>Know what an edit will do</h2>
        <p>
          Pin the text as it is live and then edit it, or open the live file beside your draft. The answer is proven for
          every URL and every crawler.
        </p>
        {buttons}
      </div>
    );
  }
  return (
    <>
      <div class="row">
        <p class="muted">
          From <strong>{pinned.name || "the pinned text"}</strong> to the editor's text.
        </p>
        {buttons}
      </div>
      {liveError.value.value && (
        <p class="callout warning">
          The live file has an error on line {liveError.value.value.line}.{" "}
          <Sentence text={liveError.value.value.message} links={false} />
        </p>
      )}
      <Result of={comparison.value}>{({ diff }) => <Verdict diff={diff} />}</Result>
      <ListImpact changes={comparison.value.value?.diff.changes ?? []} />
      {comparison.value.value && <h2>Text</h2>}
      {comparison.value.value && (
        <Result of={comparison.value}>
          {({ before, after }) => <TextDiff before={before.text} after={after.text} links />}
        </Result>
      )}
    </>
  );
}

function Verdict({ diff }: { diff: Answer<"diff"> }) {
  const unfolded = useSignal(false);
  // With a list, the real pages below matter as much, and must stay within reach.
  const changes = diff.changes.filter(({ grave }, i) => unfolded.value || grave || i < (list.value ? 2 : 6));
  return (
    <>
      {diff.count > 0 && (
        <h2>
          {count(diff.count, "change")} to what crawlers may fetch <small>the worst first</small>
        </h2>
      )}
      {diff.count + diff.undecided.length === 0 && (
        <p class="callout allowed">
          <strong>No crawler's access changes.</strong> That is proven for every URL.
        </p>
      )}
      {diff.count > 0 && diff.searchIsSafe && <p class="callout allowed">Search engines are not affected.</p>}
      {diff.undecided.length > 0 && (
        <p class="callout warning">
          <strong>Undecided</strong> for {count(diff.undecided.length, "crawler")}, {diff.undecided[0]} among them: the
          rules are too intricate to compare in full, so there may be changes that are not listed.
        </p>
      )}
      <ul class="problems">
        {changes.map((change, i) => (
          <OneChange key={i} change={change} />
        ))}
        {diff.fields.map(({ summary }) => (
          <li key={summary} class="card">
            <Sentence text={summary} />
          </li>
        ))}
      </ul>
      {changes.length < diff.changes.length && (
        <button type="button" onClick={() => into(unfolded)(true)}>
          Show {count(diff.changes.length - changes.length, "more change")}
        </button>
      )}
      {unfolded.value && diff.count > diff.changes.length && (
        <p class="muted">And {number(diff.count - diff.changes.length)} more. The command line lists them all.</p>
      )}
    </>
  );
}

function OneChange({ change: { summary, before, after, agents } }: { change: Change }) {
  return (
    <li class={`card ${after.allowed ? "allowed" : "error"}-edge`}>
      <p>
        <Sentence text={summary} />
      </p>
      <dl>
        <dt>Before</dt>
        <dd>
          {before.line ? `Line ${before.line} of the live file, ` : "No rule"}
          {before.rule && <code>{before.rule}</code>}
        </dd>
        <dt>After</dt>
        <dd>
          {after.line ? <LineLink line={after.line} label={`Line ${after.line}`} /> : "No rule"}
          {after.rule && ", "}
          {after.rule && <code>{after.rule}</code>}
        </dd>
      </dl>
      {agents.length > 4 && (
        <details class="options">
          <summary>All {count(agents.length, "crawler")}</summary>
          <p class="muted small">{agents.slice(0, 600).join(", ")}</p>
        </details>
      )}
    </li>
  );
}
