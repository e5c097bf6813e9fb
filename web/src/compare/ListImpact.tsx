import { batch } from "@preact/signals";
import type { AuditImpact, ListSummary } from "../../engine/methods.js";
import type { Change } from "../../engine/types.js";
import { SiteOffers } from "../files/SiteOffers.js";
import { CrawlerSelect, ListHeading } from "../list/ListView.js";
import { ALL_ROWS, list, listAgent, loadList, pickedAgent, summary, view, weightName } from "../list/state.js";
import { endWhatIf, tab } from "../state/work.js";
import { FileButton, into, Result } from "../ui/controls.js";
import { LineLink } from "../ui/Sentence.js";
import { count, number } from "../ui/words.js";

const MOST_LINES = 30;

/** How many rows the open file judges. */
const judged = (folders: ListSummary["folders"]) =>
  folders.reduce((sum, { allowed, blocked }) => sum + allowed + blocked, 0);

/** The loaded list's URLs that the edit newly blocks or allows. */
export function ListImpact({ changes }: { changes: Change[] }) {
  if (!list.value) {
    return (
      <div class="card row">
        <p class="muted">Load a crawl export, a sitemap or a log, to see which real pages change.</p>
        <FileButton label="Load a URL list" multiple onFiles={loadList} />
      </div>
    );
  }
  return (
    <>
      <ListHeading />
      {summary.value.value && (
        <div class="columns">
          <CrawlerSelect />
        </div>
      )}
      {summary.value.value && <SiteOffers {...summary.value.value} />}
      <OtherCrawlers changes={changes} />
      {summary.value.value && (
        <Result of={summary.value}>
          {({ impacts, weighted, rows, folders, site, totals }) => (
            <>
              <p class="muted small">
                {count(judged(folders), "URL")} judged{site && ` on ${site}`}; {number(rows - judged(folders))} on
                another site or unreadable.
              </p>
              {impacts.length === 0 && judged(folders) > 0 && (
                <p class={`callout ${rows - totals.unreadable > judged(folders) ? "warning" : "allowed"}`}>
                  {rows - totals.unreadable > judged(folders)
                    ? `No URL on ${site} changes for ${listAgent.value}. Those on other sites were not compared.`
                    : `No URL in the list changes for ${listAgent.value}.`}
                </p>
              )}
              <Direction blocked weighted={weighted} impacts={impacts.filter(({ blocked }) => blocked)} />
              <Direction blocked={false} weighted={weighted} impacts={impacts.filter(({ blocked }) => !blocked)} />
            </>
          )}
        </Result>
      )}
    </>
  );
}

/** The list is judged for one crawler, so it must not hide a change that reaches only others. */
function OtherCrawlers({ changes }: { changes: Change[] }) {
  const others = new Set(changes.flatMap(({ agents }) => (agents.includes(listAgent.value) ? [] : agents.slice(0, 1))));
  if (others.size === 0) return null;
  return (
    <p class="callout warning line-links">
      Some changes do not reach {listAgent.value}. Judge the list for:
      {[...others].slice(0, 6).map((agent) => (
        <button key={agent} type="button" class="link" onClick={() => into(pickedAgent)(agent)}>
          {agent}
        </button>
      ))}
    </p>
  );
}

function Direction({ blocked, impacts, weighted }: { blocked: boolean; impacts: AuditImpact[]; weighted: boolean }) {
  if (impacts.length === 0) return null;
  const show = blocked ? "newly blocked" : "newly allowed";
  const total = impacts.reduce((sum, impact) => sum + impact.count, 0);
  const inTable = (line: number) => () =>
    batch(() => {
      endWhatIf(); // so that the table holds the same rows
      view.value = { ...ALL_ROWS, show, line, sort: weighted ? "weight" : "", descending: weighted };
      tab.value = "Test URLs";
    });
  return (
    <>
      <div class="row">
        <h3>
          {count(total, "URL")} {show}
        </h3>
        <button type="button" aria-label={`List and export the ${show}`} onClick={inTable(0)}>
          List and export
        </button>
      </div>
      <ul class="problems">
        {impacts.slice(0, MOST_LINES).map((impact) => (
          <li key={impact.line} class={`card ${blocked ? "error" : "allowed"}-edge`}>
            <p>
              <button type="button" class="link" onClick={inTable(impact.line)}>
                {count(impact.count, "URL")}
              </button>
              {weighted && ` with ${number(impact.weight)} ${weightName.value},`}{" "}
              {blocked ? (
                <>
                  blocked by <LineLink line={impact.line} />
                </>
              ) : (
                `once blocked by line ${impact.line} of the live file`
              )}
              : <code>{impact.rule}</code>
            </p>
            <ul class="examples">
              {impact.examples.map(({ url, weight }, i) => (
                <li key={i}>
                  <span class="url">{url.slice(0, 200)}</span>{" "}
                  {weighted && (
                    <small>
                      ({number(weight)} {weightName.value})
                    </small>
                  )}
                </li>
              ))}
            </ul>
          </li>
        ))}
      </ul>
      {impacts.length > MOST_LINES && <p class="muted">And {count(impacts.length - MOST_LINES, "more line")}.</p>}
    </>
  );
}
