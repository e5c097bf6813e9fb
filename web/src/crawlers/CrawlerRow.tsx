import type { CompareCrawlerAccess } from "../../engine/methods.js";
import { propose } from "../editor/proposals.js";
import { GroupChoice } from "../ui/GroupChoice.js";
import { LineLink, Sentence } from "../ui/Sentence.js";

export const REACHES = {
  open: { label: "Open", tone: "allowed" },
  "partly-blocked": { label: "Partly blocked", tone: "note" },
  "nearly-shut-out": { label: "Nearly shut out", tone: "blocked" },
  "shut-out": { label: "Shut out", tone: "blocked" },
  undecided: { label: "Undecided", tone: "warning" },
};

const HONOURS = {
  yes: "It honours Crawl-delay.",
  no: "It ignores Crawl-delay.",
  unknown: "Whether it honours Crawl-delay is not known.",
};

const SURE = {
  documented: "Documented: read in the operator's own text or code.",
  reported: "Reported: known only second-hand.",
  assumed: "Assumed: no source says how it reads the file.",
};

export function CrawlerRow({ access }: { access: CompareCrawlerAccess }) {
  const { crawler, reach, restricted } = access;
  const actions = [restricted && "Allow", reach !== "shut-out" && "Block"].filter((action) => action !== false);
  const ignores = crawler.ignores ? "generally ignores robots.txt" : "may ignore robots.txt";
  return (
    <li>
      <details>
        <summary>
          <span class="name">
            {crawler.token === "*" ? "Any other crawler" : crawler.token.slice(0, 80)}{" "}
            <small>
              {[crawler.operator, crawler.retired && "retired", crawler.mayIgnore && ignores]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </span>
          <span class={`badge ${crawler.retired ? "note" : REACHES[reach].tone}`}>{REACHES[reach].label}</span>
        </summary>
        <Facts access={access} />
      </details>
      {crawler.token !== "*" &&
        actions.map((action) => (
          <button
            key={action}
            type="button"
            aria-label={`${action} ${crawler.token}`}
            onClick={() =>
              propose(`${action} ${crawler.token}`, "policy", { [action.toLowerCase()]: [`name:${crawler.token}`] })
            }
          >
            {action}
          </button>
        ))}
    </li>
  );
}

function Facts({ access: { crawler, group, delay, allowed, blocked, blockedLine } }: { access: CompareCrawlerAccess }) {
  return (
    <dl>
      {blockedLine > 0 && (
        <>
          <dt>Blocked by</dt>
          <dd>
            <LineLink line={blockedLine} label={`Line ${blockedLine}`} />
          </dd>
        </>
      )}
      <dt>Group</dt>
      <dd>
        <GroupChoice choice={group} />
      </dd>
      {allowed && blocked && (
        <>
          <dt>For example</dt>
          <dd>
            It may fetch <code>{allowed.slice(0, 200)}</code>, but not <code>{blocked.slice(0, 200)}</code>.
          </dd>
        </>
      )}
      <dt>Delay</dt>
      <dd>
        {delay ? <Sentence text={`${delay.seconds} s, on line ${delay.line}.`} /> : "None."} {HONOURS[crawler.delay]}
      </dd>
      {(crawler.note || crawler.control) && (
        <>
          <dt>Note</dt>
          <dd>
            {crawler.control && "This name fetches nothing: it governs how pages may be used."} {crawler.note}
          </dd>
        </>
      )}
      <dt>How sure</dt>
      <dd>
        {SURE[crawler.confidence]}{" "}
        {crawler.dialect === "rfc9309" ? "Verdicts are by the standard." : `Dialect: ${crawler.dialect}.`}{" "}
        {crawler.source && (
          <a href={crawler.source} target="_blank" rel="noreferrer">
            Source, as of {crawler.date}
          </a>
        )}
      </dd>
    </dl>
  );
}
