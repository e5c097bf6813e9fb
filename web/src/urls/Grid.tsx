import type { Grid as Answer } from "../../engine/methods.js";
import { SiteOffers } from "../files/SiteOffers.js";
import { NO_FILE, type OtherFile, OWN_FILE } from "../files/sites.js";
import { loadList } from "../list/state.js";
import { totals } from "../state/findings.js";
import { chosen, status, tab, urls } from "../state/work.js";
import { into, Scroller, Verdict } from "../ui/controls.js";
import { capital, count, number } from "../ui/words.js";
import { MOST_ROWS, typedURLs } from "./state.js";

type GridData = Answer & { others: OtherFile[] };

export function Grid({ grid }: { grid: GridData }) {
  if (grid.rows.length === 0)
    return <p class="empty">Type or paste URLs above, to see which crawlers may fetch them.</p>;
  if (grid.columns.length === 0) return <p class="empty">Add a crawler above.</p>;
  return (
    <>
      <Scroller label="Verdicts">
        <table class="grid" aria-label="Results" onKeyDown={moveWithArrows}>
          <thead>
            <tr>
              <th scope="col">URL</th>
              {grid.columns.map(({ crawler }, i) => (
                <th key={i} scope="col">
                  {crawler.token}
                  {crawler.dialect === "rfc9309" && <small>by the standard</small>}
                  {crawler.mayIgnore && <small>{crawler.ignores ? "generally ignores" : "may ignore"} the file</small>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {grid.rows.map((row, i) => (
              <Row key={i} row={row} grid={grid} first={i === grid.rows.findIndex((r) => r.cells.length > 0)} />
            ))}
          </tbody>
        </table>
      </Scroller>
      <Remarks grid={grid} />
    </>
  );
}

function Row({
  row,
  grid: { columns, others },
  first,
}: {
  row: GridData["rows"][number];
  grid: GridData;
  first: boolean;
}) {
  return (
    <tr>
      <th scope="row" class="url">
        {row.url.slice(0, 300)}
        {row.file >= 0 && <small>By your file for {others[row.file]?.origin}</small>}
        {row.folded && <small>Yandex folds it into {row.folded.slice(0, 300)}</small>}
      </th>
      {(row.error || row.file === NO_FILE) && (
        <td colSpan={columns.length} class="muted">
          {capital(row.error ?? "another site")}
        </td>
      )}
      {row.cells.map(({ allowed, line }, i) => {
        const agent = columns[i]?.agent ?? "";
        const pressed = chosen.value?.url === row.url && chosen.value.agent === agent;
        return (
          <td key={i}>
            <button
              type="button"
              class="cell"
              aria-pressed={pressed}
              tabIndex={pressed || (first && i === 0) ? 0 : -1}
              onClick={() => into(chosen)({ url: row.url, agent })}
            >
              <Verdict allowed={allowed} />{" "}
              <small>{line ? `line ${line}` : columns[i]?.fetch.access === "use-file" ? "no rule" : "no file"}</small>
            </button>
          </td>
        );
      })}
    </tr>
  );
}

/** The grid is one stop for Tab, and the arrow keys move within it. */
function moveWithArrows(event: KeyboardEvent) {
  const cell = (event.target as Element).closest("td");
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const width = cell?.parentElement?.querySelectorAll("button").length ?? 0;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  const next = step && buttons[buttons.indexOf(event.target as HTMLButtonElement) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

function Remarks({ grid }: { grid: GridData }) {
  const total = typedURLs.value.length;
  return (
    <>
      {total > MOST_ROWS && (
        <p class="callout warning">
          These are the first {MOST_ROWS} of {number(total)} URLs.{" "}
          <button type="button" onClick={() => loadList([new File([urls.value], "Typed URLs")], "line")}>
            Test them all as a list
          </button>
        </p>
      )}
      {totals.value.error > 0 && grid.rows.some(({ file }) => file === OWN_FILE) && (
        <p class="small">
          <button type="button" class="link" onClick={() => into(tab)("Problems")}>
            The file has {count(totals.value.error, "error")}
          </button>
          , so crawlers may not read it as it was meant.
        </p>
      )}
      {status.value !== 200 && (
        <ul class="callout warning">
          {grid.columns.map(({ crawler, fetch }, i) => (
            <li key={i}>
              <strong>{crawler.token}:</strong> {fetch.text}{" "}
              {fetch.confidence === "assumed" && "(Assumed: its operator does not say.)"}
            </li>
          ))}
        </ul>
      )}
      <SiteOffers {...grid} />
      <p class="muted small">
        {!chosen.value && "Choose a verdict to see why. "}
        {grid.site && (
          <>
            Crawlers look for this file at <code>{grid.site}/robots.txt</code>.
          </>
        )}
      </p>
    </>
  );
}
