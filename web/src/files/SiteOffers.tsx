import type { AuditSiteCount } from "../../engine/methods.js";
import { view } from "../editor/editor.js";
import { kindOf } from "../shell/open.js";
import { notify, notifyError } from "../state/notices.js";
import { sample } from "../state/sample.js";
import { agents, snapshot } from "../state/work.js";
import { FileButton } from "../ui/controls.js";
import { readText } from "../ui/transfer.js";
import { count } from "../ui/words.js";
import { quick } from "../worker/workers.js";
import { addFile, describeFile, openFile } from "./actions.js";
import { currentId, isExample, save, switchTo } from "./current.js";
import { newEntry } from "./format.js";
import { NO_FILE, type OtherFile, OWN_FILE, origin } from "./sites.js";

const MOST_SHOWN = 8;

interface Props {
  site: string;
  /** Where the open file's sitemap is, if that speaks against taking it for the site. */
  doubt: string;
  routes: AuditSiteCount[];
  others: OtherFile[];
}

/** Says which site the open file is for. It can be undone, since it changes which URLs are judged. */
async function assign(site: string): Promise<void> {
  const [id, before] = [currentId.value, origin.value];
  await describeFile(id, { origin: site });
  const action = { label: "Undo", run: () => describeFile(id, { origin: before }) };
  notify({ text: `The open file is now for ${site}.`, action });
}

function Guess({ text, sites }: { text: string; sites: string[] }) {
  return (
    <p class="callout warning line-links">
      {text}
      {sites.map((site) => (
        <button key={site} type="button" class="link" onClick={() => assign(site)}>
          It is for {site}
        </button>
      ))}
    </p>
  );
}

/** The sites of some URLs that the open file does not judge, with what can be done about each. */
export function SiteOffers({ site, doubt, routes, others }: Props) {
  const rival = site && !origin.value && others.find((other) => other.origin === site);
  const taken = `The open file is taken to be for ${site}`;
  return (
    <>
      {doubt && !isExample() ? (
        <Guess text={`${taken}, but its sitemap is on ${doubt}.`} sites={[site, doubt]} />
      ) : (
        rival && <Guess text={`${taken}, in place of your file ${rival.title}.`} sites={[site]} />
      )}
      <Elsewhere {...{ site, doubt, routes, others }} />
    </>
  );
}

function Elsewhere({ site, doubt, routes, others }: Props) {
  const elsewhere = routes.filter(({ file }) => file !== OWN_FILE);
  if (elsewhere.length === 0) return null;

  /** From now on there are several files, so the open one must say which site it is for. */
  async function add(other: string, chosen?: File) {
    const kind = chosen ? await kindOf(chosen) : "robots";
    if (!kind) return;
    if (kind !== "robots") throw new Error(`${chosen?.name} is not a robots.txt, so it was not added.`);
    const work = { ...sample, text: chosen ? await readText(chosen) : "", urls: "", agents: agents.value };
    if (site && !doubt && !origin.value) await describeFile(currentId.value, { origin: site });
    const entry = newEntry(chosen?.name ?? "", other);
    if (!chosen) {
      openFile(entry, work, "new", `Started the file for ${other}. Paste its text here.`);
      return view.focus();
    }
    addFile(entry, work, "opened");
    await save();
    const { findings } = await quick.ask("lint", { quick: true, most: 1 }, { file: snapshot("", () => work.text) });
    const error = findings.find(({ level }) => level === "error");
    const action = { label: "Go to it", run: () => switchTo(entry.id) };
    notify({ text: `Added the file for ${other}.${error ? ` It has an error: ${error.message}` : ""}`, action });
  }

  return (
    <section class="card sites" aria-label="Sites">
      <p>
        {routes.length > 1 && "These URLs are on several sites. "}Each subdomain, scheme and port has its own
        robots.txt. {site && `The open file ${origin.value ? "is" : "is taken to be"} for ${site}.`}
      </p>
      <ul>
        {elsewhere.slice(0, MOST_SHOWN).map(({ site: other, urls, file }) => (
          <li key={other} class="row">
            <p>
              <code>{other}</code> {urls > 0 && `(${count(urls, "URL")}) `}
              {file === NO_FILE
                ? "is another site, and is not judged."
                : `is judged by your file ${others[file]?.title}.`}
            </p>
            {file === NO_FILE ? (
              <>
                <FileButton
                  label="Add its file"
                  about={other}
                  onFiles={([chosen]) => add(other, chosen).catch(notifyError)}
                />
                <button type="button" class="quiet" aria-label={`Paste its file: ${other}`} onClick={() => add(other)}>
                  Paste its file
                </button>
              </>
            ) : (
              <button
                type="button"
                aria-label={`Go to its file: ${other}`}
                onClick={() => switchTo(others[file]?.id ?? "")}
              >
                Go to its file
              </button>
            )}
            <button
              type="button"
              class="quiet"
              aria-label={`Use the open file: ${other}`}
              onClick={() => assign(other)}
            >
              Use the open file
            </button>
          </li>
        ))}
      </ul>
      {elsewhere.length > MOST_SHOWN && <p class="muted">And more sites, with fewer URLs.</p>}
    </section>
  );
}
