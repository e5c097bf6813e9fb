import { signal } from "@preact/signals";
import type { CompareCrawlerAccess } from "../../engine/methods.js";
import { propose } from "../editor/proposals.js";
import { catalog } from "../state/catalog.js";
import { query } from "../state/query.js";
import { file, tab } from "../state/work.js";
import { Result, TextField } from "../ui/controls.js";
import { count, number } from "../ui/words.js";
import { proofs } from "../worker/workers.js";
import { CrawlerRow, REACHES } from "./CrawlerRow.js";

const search = signal("");

const overview = query(() => {
  const now = file.value;
  return tab.value === "Crawlers" && (() => proofs.ask("overview", { most: 600 }, { file: now }));
}, 60);

const blockTraining = () =>
  propose("Block AI training, keep search", "policy", { block: ["ai-training"] }, "They are all shut out already.");

export function CrawlersPanel() {
  const wanted = search.value.trim().toLowerCase();
  return (
    <>
      <div class="card row">
        <p class="muted">
          What each crawler may fetch, proven over all URLs. An edit shows what it changes before it is applied.
        </p>
        <button type="button" onClick={blockTraining}>
          Block AI training, keep search
        </button>
      </div>
      <TextField label="Find a crawler" value={search} placeholder="Name or operator" />
      <Result of={overview.value}>
        {({ crawlers, omitted }) => {
          const found = crawlers.filter(({ crawler }) =>
            `${crawler.token} ${crawler.operator}`.toLowerCase().includes(wanted),
          );
          return (
            <>
              {catalog.value?.purposes.map(({ name, title }) => (
                <Section
                  key={name}
                  title={title}
                  purpose={name}
                  crawlers={found.filter(({ crawler }) => crawler.operator && crawler.purpose === name)}
                />
              ))}
              <Section
                title="Other names in the file, and all the rest"
                crawlers={found.filter(({ crawler }) => !crawler.operator)}
              />
              {found.length === 0 && <p class="empty">No crawler has that name. You can still test it in Test URLs.</p>}
              {omitted > 0 && (
                <p class="muted">The file has {count(omitted, "more name")}. The command line lists them all.</p>
              )}
            </>
          );
        }}
      </Result>
    </>
  );
}

const opened = signal<Record<string, boolean>>({});

function Section({ title, purpose, crawlers }: { title: string; purpose?: string; crawlers: CompareCrawlerAccess[] }) {
  if (crawlers.length === 0) return null;
  const searching = search.value.trim() !== "";
  const open = searching || opened.value[title] === true;
  const running = crawlers.filter(({ crawler }) => !crawler.retired);
  const total = (reach: string) => running.filter((access) => access.reach === reach).length;
  const set = (allow: boolean) =>
    propose(`${allow ? "Allow" : "Block"} all: ${title}`, "policy", { [allow ? "allow" : "block"]: [purpose] });
  return (
    <details
      class="card purpose"
      open={open}
      onToggle={(event) => {
        if (!searching) opened.value = { ...opened.value, [title]: event.currentTarget.open };
      }}
    >
      <summary>
        <strong>{title}</strong>
        {Object.entries(REACHES).map(
          ([reach, { label, tone }]) =>
            total(reach) > 0 && (
              <span key={reach} class={`badge ${tone}`}>
                {number(total(reach))} {label.toLowerCase()}
              </span>
            ),
        )}
      </summary>
      {open && purpose && !searching && (
        <div class="buttons">
          <button
            type="button"
            aria-label={`Block all: ${title}`}
            disabled={total("shut-out") === running.length}
            onClick={() => set(false)}
          >
            Block all
          </button>
          <button
            type="button"
            aria-label={`Allow all: ${title}`}
            disabled={!crawlers.some(({ restricted }) => restricted)}
            onClick={() => set(true)}
          >
            Allow all
          </button>
        </div>
      )}
      {open && (
        <ul class="crawlers">
          {crawlers.map((access) => (
            <CrawlerRow key={access.crawler.token} access={access} />
          ))}
        </ul>
      )}
    </details>
  );
}
